/** Each replaces the first match of a text in one file. An empty text appends. */
export type Edit = [file: string, from: string, to: string][]

const main = (from: string, to: string): Edit => [['main.tf', from, to]]
const zones = (...letters: string[]): Edit => [
  ['terraform.tfvars', '"eu-west-1a", "eu-west-1c"', letters.map((letter) => `"eu-west-1${letter}"`).join(', ')],
]
const addedAfter = (line: string, more: string): Edit => main(line, `${line}\n  ${more}`)
const renamedBastion = [...main('"aws_instance" "bastion"', '"aws_instance" "jump"'), ...main('aws_instance.bastion', 'aws_instance.jump')]

/** Each is made to the applied root by itself. */
export const EDITS: Record<string, Edit> = {
  'change a shared tag': main('"platform"', '"payments"'),
  'add a shared tag': addedAfter('Team        = "platform"', 'CostCentre = "42"'),
  'add a default tag': [['providers.tf', '"terraform" }', '"terraform", Owner = "shop" }']],
  'rename the environment': [['terraform.tfvars', '"prod"', '"live"']],
  'change the VPC range': main('"10.0.0.0/16"', '"10.1.0.0/16"'),
  'move the public ranges': main('index + 100', 'index + 50'),
  'add a zone': zones('a', 'c', 'b'),
  'insert a zone': zones('a', 'b', 'c'),
  'remove a zone': [...zones('a'), ...main('public_subnets[1]', 'public_subnets[0]')],
  'one NAT gateway a zone': main('single_nat_gateway = true', 'single_nat_gateway = false'),
  'no NAT gateway': main('enable_nat_gateway = true', 'enable_nat_gateway = false'),
  'keep flow logs longer': [['terraform.tfvars', '14', '90']],
  'rename a block': renamedBastion,
  'rename a block, with moved': [...renamedBastion, ...main('', 'moved {\n  from = aws_instance.bastion\n  to = aws_instance.jump\n}\n')],
  'change an ignored argument': main('"t3.micro"', '"t3.large"\n  lifecycle {\n    ignore_changes = [instance_type]\n  }'),
  'change a port in YAML': [['services.yaml', '8081', '8082']],
  'add a service in YAML': [['services.yaml', '', 'search:\n  port: 9200\n  from: 10.0.0.0/16\n']],
  'edit the template': [['boot.sh.tftpl', '/etc/ports', '/etc/shop-ports']],
  'add an argument': addedAfter('"t3.micro"', 'monitoring = true'),
  'remove an argument': main('  retention_in_days = 30\n', ''),
  'edit a nested block': main('volume_size = 20', 'volume_size = 40'),
  'change the region': [['providers.tf', '"eu-west-1"', '"eu-west-2"']],
  'resize the instance': main('"t3.micro"', '"t3.medium"'),
  'describe the security group anew': main("The shop's services", 'Services of the shop'),
  'allow another action': main('["logs:PutLogEvents"]', '["logs:PutLogEvents", "logs:CreateLogStream"]'),
  'rename a log group': main('"/shop/app"', '"/shop/application"'),
  'add database subnets': addedAfter('single_nat_gateway = true', 'database_subnets = ["10.0.200.0/24", "10.0.201.0/24"]'),
  'turn flow logs off': main('enable_flow_log                                 = true', 'enable_flow_log = false'),
  'give public addresses on launch': addedAfter('single_nat_gateway = true', 'map_public_ip_on_launch = true'),
  'remove a shared tag': main('    Team        = "platform"\n', ''),
}
