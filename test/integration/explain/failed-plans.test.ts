import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { interpret } from '../../../src/core/api/interpret'
import { mergeFindings } from '../../../src/core/findings/merge'
import { RootModel } from '../../../src/core/model/root-model'
import type { Finding } from '../../../src/core/results/finding'
import { diskSource } from '../../../src/main/files/disk'
import { findBinary } from '../../../src/main/terraform/binary'
import { init, plan } from '../../../src/main/terraform/runner'
import { historyWith, lookup, resource, versionsOf } from '../../support/explain'
import { modelOf } from '../../support/model'
import { scratchFolder, writeFiles } from '../../support/terraform'

const linesOf = (finding?: Finding) => finding?.steps.flatMap(({ snippets }) => snippets).join('\n')
const failing = (findings: Finding[]) => findings.filter(({ rule }) => rule === 'failing-expression')
const guarded = (kind: string, condition: string) => `${kind} {\ncondition = ${condition}\nerror_message = "It is wrong."\n}`

describe.each(['terraform', 'tofu'] as const)('with %s', (flavour) => {
  /** Plans the new side of each `«old|new»`, with the old side as the history. */
  async function planned(marked: string | Record<string, string>, applies = false, older?: Record<string, string>) {
    const { before, after } = versionsOf(marked)
    const dir = scratchFolder(before)
    const invocation = { binary: await findBinary(dir, process.env, flavour), dir, env: process.env }
    await init(invocation)
    if (applies) await execa(invocation.binary.path, ['apply', '-input=false', '-auto-approve'], { cwd: dir })
    writeFiles(dir, after)
    const model = new RootModel(diskSource(dir), { root: '.', flavour })
    const result = interpret(model, await plan(invocation), historyWith(before, ...(older ? [older] : [])))
    const fromSource = failing(findingsOf(model, result))
    const about = (subject: string) => result.findings.find((finding) => finding.subject?.startsWith(subject))
    return { result, fromSource, about, merged: mergeFindings(result.findings, fromSource) }
  }

  test('each kind of error is traced to its value and its edit, and is one finding with that from the source', async () => {
    const { result, fromSource, merged, about } = await planned({
      'main.tf': `
        variable "names" {}
        variable "range" {}
        variable "size" {
          ${guarded('validation', 'var.size.low > 0 && var.size.high < 10')}
        }
        locals {
          teams = yamldecode(file("teams.yaml"))
          ports = { for name, team in local.teams : team.port => name }
          owners = [for team in local.teams : "to \${team.owner}"]
          zone = local.teams.web.zone
          subnet = cidrsubnet(var.range, 8, 1)
        }
        ${resource('many', 'count = 50', 'input = var.names[min(count.index, 1)]')}
        ${resource('checked', `lifecycle {\n${guarded('precondition', 'alltrue([for team in local.teams : team.size < 5])')}\n}`)}
        module "m" {
          source = "./m"
          limits = { for name, team in local.teams : name => team.limit }
        }`,
      'm/main.tf': 'variable "limits" {\ntype = map(number)\n}',
      'terraform.tfvars': 'names = ["a"«, "b"|»]\nrange = "10.0.0«.0|»/16"\nsize = {\nlow = 1\nhigh = «5|50»\n}\n',
      'teams.yaml':
        'api:\n  port: 80\n  owner: «ann|null»\n  size: 2\n  limit: «3|lots»\nweb:\n  port: «81|80»\n  owner: bo\n  size: «1|7»\n  limit: 4\n«  zone: a\n|»',
    })
    const expected = {
      'local.ports': ['Duplicate object key', 'port: 80', 'web.port'],
      'local.owners': ['Invalid template interpolation value', 'owner: null', 'api.owner'],
      'local.zone': ['Unsupported attribute', 'teams.yaml', 'web.zone'],
      'local.subnet': ['Error in function call', 'range = "10.0.0/16"', 'range'],
      'terraform_data.many': ['Invalid index', 'names = ["a"]', 'names'],
      'terraform_data.checked': ['Resource precondition failed', 'size: 7', 'web.size'],
      'var.size': ['Invalid value for variable', 'high = 50', 'size.high'],
      'module.m.var.limits': ['Invalid value for input variable', 'limit: lots', 'api.limit'],
    }
    expect(fromSource).toHaveLength(8)
    expect(merged).toHaveLength(8)
    expect(result.diagnostics).toEqual([])
    expect(result.findings.length).toBeGreaterThan(2)
    for (const [subject, [summary, line, edit]] of Object.entries(expected)) {
      expect(linesOf(merged.find((finding) => finding.subject?.startsWith(subject))), subject).toContain(line)
      // Terraform stops at the errors that validation finds.
      if (about(subject))
        expect(about(subject)).toMatchObject({ terraformSummary: summary, edits: [{ title: expect.stringContaining(edit ?? '') }] })
    }
    expect(linesOf(merged.find(({ subject }) => subject === 'var.size'))).not.toContain('low = 1')
  })

  test('errors that only a plan reaches are traced over the partial plan', async () => {
    const { result, about } = await planned(
      {
        'main.tf': `
          variable "names" {}
          variable "size" {
            ${guarded('validation', 'var.size > 0')}
            ${guarded('validation', 'var.size < 10')}
          }
          variable "zone" {}
          ${resource('many', 'count = 50', 'input = var.names[min(count.index, 1)]')}
          ${resource('stored', 'input = { a = 1 }')}
          ${resource('reader', 'input = terraform_data.stored.output[var.zone]')}
          ${resource('after', 'input = var.zone', `lifecycle {\n${guarded('postcondition', 'self.input == "a"')}\n}`)}`,
        'terraform.tfvars': 'names = ["a"«, "b"|»]\nsize = «5|50»\nzone = "«a|b»"\n',
      },
      true,
    )
    expect(result.diagnostics).toEqual([])
    expect(result.findings).toHaveLength(4)
    expect(about('terraform_data.many')).toMatchObject({
      terraformValues: expect.arrayContaining(['var.names is tuple with 1 element']),
      edits: [{ title: expect.stringContaining('names') }],
    })
    expect(about('terraform_data.many')?.steps.at(-1)?.note).toContain('45 more')
    expect(about('var.size')?.summary).toContain('var.size < 10 is false')
    expect(about('terraform_data.reader')).toMatchObject({ edits: [{ title: expect.stringContaining('zone') }] })
    expect(about('terraform_data.after')?.summary).toContain('self.input is "b"')
    expect(about('terraform_data.after')).toMatchObject({ edits: [{ title: expect.stringContaining('zone') }] })
  })

  test('a sensitive for_each or output is traced to the mark, and shows no secret', async () => {
    const { result, merged, about } = await planned(`
      variable "token" {
        default = "hunter2-token"
        sensitive = true
      }
      locals {
        parts = { open = "a", marked = sensitive("hunter2-other"), token = var.token }
        derived = tonumber(nonsensitive(upper(var.token)))
      }
      ${resource('each', 'for_each = toset([local.parts.token])')}
      output "o" { value = [local.parts.open, local.parts.marked] }`)
    expect(linesOf(about('terraform_data.each'))).toContain('sensitive = true')
    expect(about('output.o')?.steps[0]?.summary).toBe('local.parts marks it with sensitive()')
    expect(linesOf(about('output.o'))).not.toContain('sensitive = true')
    expect(JSON.stringify([result, merged])).not.toMatch(/hunter2/i)
  })

  test('Terraform’s words quote nothing that is derived from a secret, and all that is not', async () => {
    const calls = ['cidrsubnet(upper(var.token), 1, 1)', 'parseint(strrev(var.token), 10)', '{ for k in [1, 2] : upper(var.token) => k }']
    const { result, about } = await planned(`
      variable "token" {
        default = "hunter2-token"
        sensitive = true
      }
      variable "range" { default = "wide" }
      ${calls.map((call, index) => resource(`r${index}`, `input = ${call}`)).join('')}
      ${resource('open', 'input = cidrsubnet(var.range, 1, 1)')}`)
    expect(result.findings.length).toBeGreaterThanOrEqual(4)
    expect(JSON.stringify(result)).not.toMatch(/hunter2|2retnuh/i)
    expect(about('terraform_data.open')?.terraformDetail).toContain('invalid CIDR address: wide')
  })

  test('the edit is found beyond a resource that lost its instances, and the instance told is the one that Terraform quotes', async () => {
    const { about } = await planned(
      {
        'main.tf': `variable "copies" {}\nvariable "bits" {}
          ${resource('cache', 'count = var.copies')}
          ${resource('client', 'input = terraform_data.cache[1].id')}
          ${resource('subnet', 'count = 50', 'input = cidrsubnet("10.0.0.0/16", var.bits, count.index)')}`,
        'terraform.tfvars': 'copies = «2|0»\nbits = «8|2»\n',
      },
      true,
    )
    expect(about('terraform_data.client')?.edits).toMatchObject([{ title: 'var.copies changes from 2 to 0' }])
    expect(about('terraform_data.subnet')).toMatchObject({
      subject: 'terraform_data.subnet[4]',
      terraformValues: expect.arrayContaining(['count.index is 4']),
    })
  })

  test('a postcondition on self is owed to the edit to that argument, not to an older one', async () => {
    const port = resource('port', 'input = «8080|80»', `lifecycle {\n${guarded('postcondition', 'self.input > 1024')}\n}`)
    const { about } = await planned(port, true, { 'main.tf': '' })
    expect(linesOf(about('terraform_data.port'))).toContain('input = 80')
    expect(about('terraform_data.port')?.edits).toMatchObject([{ title: 'terraform_data.port.input changes from 8080 to 80' }])
  })

  test('prevent_destroy is traced to what forces the replacement or the deletion', async () => {
    const guard = 'lifecycle {\nprevent_destroy = true\n}'
    const { about } = await planned(
      `locals {\nzone = "«north|south»"\nowner = "«ann|bo»"\ncopies = «2|1»\n}
      ${resource('replaced', 'input = local.owner', 'triggers_replace = local.zone', guard)}
      ${resource('deleted', 'count = local.copies', guard)}`,
      true,
    )
    expect(linesOf(about('terraform_data.replaced'))).toContain('zone = "south"')
    expect(linesOf(about('terraform_data.replaced'))).not.toContain('owner')
    expect(linesOf(about('terraform_data.deleted[1]'))).toContain('copies = 1')
  })

  test('an error that evaluation does not reproduce keeps all of its words', async () => {
    const { result } = await planned(`${resource('a')}locals {\nx = terraform_data.a.nothing\n}`)
    expect(result).toMatchObject({
      findings: [],
      diagnostics: [{ summary: 'Unsupported attribute', snippet: 'x = terraform_data.a.nothing' }],
    })
  })

  test('nothing is claimed of what never runs', async () => {
    const { result, fromSource } = await planned({
      'main.tf': `
        variable "on" { default = false }
        variable "none" { default = [] }
        ${resource('a', 'count = var.on ? 1 : 0', 'input = var.none[0]')}
        ${lookup('z')}
        locals {
          untaken = var.on ? terraform_data.a[0].id : null
          tried = [try(var.none[0], 1), can(var.none[0]), one(terraform_data.a[*].id)]
          filtered = [for each in var.none : var.none[5]]
          unseen = [for key, each in data.terraform_remote_state.z.outputs : var.none[0] if key == "other"]
          undecided = data.terraform_remote_state.z.outputs.zone == "north" ? 1 : var.none[0]
          called = module.some[0].out
        }
        module "off" {
          source = "./m"
          count = 0
          list = var.none
        }
        module "some" {
          source = "./m"
          count = length(data.terraform_remote_state.z.outputs)
          list = [1]
        }`,
      'm/main.tf': 'variable "list" {}\noutput "out" { value = var.list[0] }',
    })
    expect(result.status).toBe('complete')
    expect(fromSource).toEqual([])
  })

  test.runIf(flavour === 'tofu')('a provider instance that left with its resources is traced to the key', async () => {
    const { result } = await planned(
      `locals {\nregions = toset(["east"«, "west"|»])\n}
      provider "terraform" {\nalias = "by_region"\nfor_each = local.regions\n}
      ${resource('a', 'for_each = local.regions', 'provider = terraform.by_region[each.key]')}`,
      true,
    )
    expect(result.findings).toMatchObject([
      { rule: 'missing-provider', subject: 'terraform_data.a["west"]', edits: [{ title: expect.stringContaining('west') }] },
    ])
    expect(linesOf(result.findings[0])).toContain('regions = toset(["east"])')
  })
})

test('from the source alone, only what no variable could mend is an error', () => {
  const model = modelOf({
    'main.tf': `variable "unset" {}\nvariable "set" { default = [] }
      locals {\nnone = []\ncertain = local.none[0]\ninherited = local.certain\nlikely = var.set[0]\nopen = var.unset[0]\nbuilt = file("app.zip")\n}`,
  })
  expect(failing(findingsOf(model)).map(({ subject, severity }) => [subject, severity])).toEqual([
    ['local.certain', 'error'],
    ['local.likely', 'warning'],
  ])
})
