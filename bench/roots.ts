import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'

const BLOCKS_PER_ROOT = 40

function rootText(index: number): string {
  const read = [...new Set([index - 1, Math.floor(index / 2), 0])].filter((other) => other >= 0 && other < index)
  const blocks = Array.from(
    { length: BLOCKS_PER_ROOT },
    (_, block) => `resource "terraform_data" "b${block}" {\n  input = [for state in data.terraform_remote_state.up : state.outputs.id]\n}`,
  )
  return `terraform {
  backend "s3" {
    bucket = "states"
    key    = "r${index}/terraform.tfstate"
  }
}
data "terraform_remote_state" "up" {
  for_each = toset(${JSON.stringify(read.map((other) => `r${other}`))})
  backend  = "s3"
  config   = { bucket = "states", key = "\${each.key}/terraform.tfstate" }
}
module "shared" {
  source = "../modules/shared"
}
output "id" {
  value = module.shared.id
}
${blocks.join('\n')}
`
}

/** A repository whose roots each read up to three others, with an uncommitted edit to the module that they all call. */
export async function generateRoots(scratch: string, count: number): Promise<string> {
  const top = path.join(scratch, String(count))
  const write = (dir: string, text: string): void => {
    mkdirSync(path.join(top, dir), { recursive: true })
    writeFileSync(path.join(top, dir, 'main.tf'), text)
  }
  write('modules/shared', 'output "id" {\n  value = "a"\n}\n')
  for (let index = 0; index < count; index++) write(`r${index}`, rootText(index))
  const settings = ['user.name=Bench', 'user.email=bench@example.com', 'commit.gpgsign=false'].flatMap((each) => ['-c', each])
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', 'Start']])
    await execa('git', [...settings, ...args], { cwd: top })
  appendFileSync(path.join(top, 'modules/shared/main.tf'), 'locals {}\n')
  return top
}
