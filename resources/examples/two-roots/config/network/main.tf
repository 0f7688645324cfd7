# The surprise waits in ../services, which reads this root.
# Select output.zones in Causes, and predict downstream.

locals {
  zones = ["eu-west-1a", "eu-west-1b", "eu-west-1c"]
}

resource "terraform_data" "subnet" {
  for_each         = toset(local.zones)
  triggers_replace = each.key
}

output "zones" {
  value = local.zones
}

output "domain" {
  value = "example.com"
}
