import { appendFileSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { median, secondsOf, terraform } from './measure.ts'
import { withSession } from './session.ts'
import { writeFiles } from './workspace.ts'

const HOVERS = 21
const EXPRESSION = 'local.gateways["app-b"]'

/** The generated values rest on ids, which need a state. This one comes from a variable file, through a module, loops and functions. */
const NETWORK = {
  'terraform.tfvars': 'network = "10.20.0.0/16"\n',
  'network/main.tf': `variable "cidr" {}
variable "names" {}
output "subnets" {
  value = { for index, name in var.names : name => cidrsubnet(var.cidr, 8, index) }
}
`,
}
const CALLER = `
variable "network" {}
module "network" {
  source = "./network"
  cidr   = var.network
  names  = [for pair in setproduct(["web", "app", "data"], ["a", "b", "c"]) : join("-", pair)]
}
locals {
  gateways = { for name, cidr in module.network.subnets : name => cidrhost(cidr, 1) }
}
output "gateway" {
  value = ${EXPRESSION}
}
`

/** Seconds for `terraform console`, for the first hover after an edit, and for the next. Fails if any value differs. */
export async function timeHovers(dir: string): Promise<{ theirs: number; first: number; again: number }> {
  const main = path.join(dir, 'main.tf')
  writeFiles(Object.entries(NETWORK), dir)
  appendFileSync(main, CALLER)
  await terraform(dir, 'init')
  const { stdout: expected, durationMs } = await execa('terraform', ['console'], { cwd: dir, input: EXPRESSION })

  const text = readFileSync(main, 'utf8')
  const lines = text.slice(0, text.indexOf(EXPRESSION) + EXPRESSION.length - 1).split('\n')
  const at = { filename: 'main.tf', line: lines.length, column: lines.at(-1)!.length + 1 }
  return withSession(dir, async (session) => {
    const hover = async (): Promise<void> => {
      const shown = (await session.ask('value', { subject: { kind: 'source', at } }))?.rows[0]?.text
      if (shown !== expected) throw new Error(`The hover gives ${shown} for ${EXPRESSION}, but terraform console gives ${expected}.`)
    }
    const [first, again]: [number[], number[]] = [[], []]
    for (let edit = 0; edit < HOVERS; edit++) {
      await session.ask('setDraft', { path: 'main.tf', text: `${text}\nresource "terraform_data" "edit${edit}" {}\n` })
      first.push(await secondsOf(hover))
      again.push(await secondsOf(hover))
    }
    return { theirs: durationMs / 1000, first: median(first), again: median(again) }
  })
}
