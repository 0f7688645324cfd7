locals {
  cidr     = "10.0.0.0/16"
  services = yamldecode(file("${path.module}/services.yaml"))
  tags = {
    Environment = var.environment
    Team        = "platform"
  }
}

module "vpc" {
  source = "./vpc"

  name            = "shop-${var.environment}"
  cidr            = local.cidr
  azs             = var.zones
  private_subnets = [for index, zone in var.zones : cidrsubnet(local.cidr, 8, index)]
  public_subnets  = [for index, zone in var.zones : cidrsubnet(local.cidr, 8, index + 100)]

  enable_nat_gateway = true
  single_nat_gateway = true

  manage_default_network_acl = false

  enable_flow_log                                 = true
  create_flow_log_cloudwatch_log_group            = true
  create_flow_log_cloudwatch_iam_role             = true
  flow_log_cloudwatch_log_group_retention_in_days = var.log_days

  tags = local.tags
}

resource "aws_security_group" "services" {
  name        = "services"
  description = "The shop's services"
  vpc_id      = module.vpc.vpc_id

  dynamic "ingress" {
    for_each = local.services
    content {
      description = ingress.key
      protocol    = "tcp"
      from_port   = ingress.value.port
      to_port     = ingress.value.port
      cidr_blocks = [ingress.value.from]
    }
  }
}

resource "aws_instance" "bastion" {
  ami                         = "ami-03cf127a"
  instance_type               = "t3.micro"
  subnet_id                   = module.vpc.public_subnets[1]
  user_data                   = templatefile("${path.module}/boot.sh.tftpl", { services = local.services })
  user_data_replace_on_change = true
  tags                        = merge(local.tags, { Name = "bastion" })
}

resource "aws_eip" "bastion" {
  instance = aws_instance.bastion.id
}

resource "aws_launch_template" "web" {
  name                   = "web"
  image_id               = "ami-03cf127a"
  instance_type          = "t3.small"
  vpc_security_group_ids = [aws_security_group.services.id]

  block_device_mappings {
    device_name = "/dev/xvda"
    ebs {
      volume_size = 20
    }
  }

  # The emulator reads the template's own tags back as these, which would change on every run.
  lifecycle {
    ignore_changes = [tag_specifications]
  }
}

resource "aws_cloudwatch_log_group" "app" {
  name              = "/shop/app"
  retention_in_days = 30
  tags              = local.tags
}

data "aws_iam_policy_document" "logs" {
  statement {
    actions   = ["logs:PutLogEvents"]
    resources = ["${aws_cloudwatch_log_group.app.arn}:*"]
  }
}

resource "aws_iam_policy" "logs" {
  name   = "write-logs"
  policy = data.aws_iam_policy_document.logs.json
}
