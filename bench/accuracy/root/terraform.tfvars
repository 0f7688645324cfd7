environment = "prod"
log_days    = 14
zones       = ["eu-west-1a", "eu-west-1c"]
