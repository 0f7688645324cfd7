variable "environment" {
  type = string
}

variable "zones" {
  type = list(string)
}

variable "log_days" {
  type    = number
  default = 7
}
