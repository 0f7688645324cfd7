import { expect, it } from 'vitest'
import { outlineOf } from '../../../src/core/language/outline'
import { modelOf } from '../../support/model'

const model = modelOf({
  'main.tf': `provider "aws" { alias = "east" }
locals {
  a = 1
}
resource "aws_security_group" "web" {
  dynamic "ingress" {
    for_each = []
    content {
      inner {}
    }
  }
}
data "aws_ami" "x" {}
output "broken" {
  value =
`,
  'other/main.tf.json': '{"variable": {"region": {}}}',
  'other/prod.tfvars': 'password = "hunter22"',
  'notes.md': 'a = 1',
})
const names = (file: string) => outlineOf(model, file).map(({ name }) => name)

it('names what a file declares as it is referred to, even in broken text', () => {
  expect(names('main.tf')).toEqual(['provider.aws.east', 'local.a', 'aws_security_group.web', 'data.aws_ami.x', 'output.broken'])
  expect(outlineOf(model, 'main.tf')[2]).toMatchObject({
    range: { start: { line: 5 }, end: { line: 12 } },
    children: [{ name: 'ingress', children: [{ name: 'inner' }] }],
  })
})

it('outlines the files of other roots, and nothing that is not Terraform’s', () => {
  expect(['other/main.tf.json', 'other/prod.tfvars', 'notes.md'].map(names)).toEqual([['var.region'], ['password'], []])
})
