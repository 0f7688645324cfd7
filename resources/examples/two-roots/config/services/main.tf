data "terraform_remote_state" "network" {
  backend = "local"
  config  = { path = "../network/terraform.tfstate" }
}

locals {
  network = data.terraform_remote_state.network.outputs
}

resource "terraform_data" "server" {
  count            = length(local.network.zones)
  triggers_replace = local.network.zones[count.index]
}

resource "terraform_data" "load_balancer" {
  input = terraform_data.server[*].id
}

resource "terraform_data" "certificate" {
  input = "app.${local.network.domain}"
}
