terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

# The benchmark sends every service to the emulator with AWS_ENDPOINT_URL.
provider "aws" {
  region                  = "eu-west-1"
  access_key              = "test"
  secret_key              = "test"
  skip_metadata_api_check = true

  default_tags {
    tags = { ManagedBy = "terraform" }
  }
}
