import { readFileSync } from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { readPlan } from '../../../src/core/plan/read'
import { lessonsOf } from '../../../src/core/predict/lessons'
import { modelOf } from '../../support/model'
import { foreseenIn, plannedIn, predicted } from '../../support/prediction'
import { apply, planJson, scratchFolder, writeFiles } from '../../support/terraform'

const state = (zone: string) =>
  JSON.stringify({ version: 4, serial: 1, lineage: 'x', outputs: { zone: { value: zone, type: 'string' } }, resources: [] })

const FILES = {
  'a.json': state('a'),
  'b.json': state('b'),
  'terraform.tfvars': 'team = "web"\nhosts = ["a", "b"]\n',
  'ports.yaml': 'web: 80\napi: 8080\n',
  'motd.tftpl': 'Hello ${team}\n',
  'cell/main.tf': `
variable "name" {}
data "terraform_remote_state" "zone" {
  backend = "local"
  config  = { path = "a.json" }
}
resource "terraform_data" "subnet" {
  input            = var.name
  triggers_replace = data.terraform_remote_state.zone.outputs.zone
}
output "id" { value = terraform_data.subnet.id }
`,
  'main.tf': `
variable "team" {}
variable "hosts" {}
resource "terraform_data" "network" {
  input = { team = var.team }
}
module "cell" {
  source     = "./cell"
  for_each   = toset(["x", "y"])
  name       = each.key
  depends_on = [terraform_data.network]
}
resource "terraform_data" "host" {
  count            = length(var.hosts)
  triggers_replace = var.hosts[count.index]
}
resource "terraform_data" "probe" {
  count = 2
  lifecycle { replace_triggered_by = [terraform_data.host[count.index]] }
}
resource "terraform_data" "port" {
  for_each = yamldecode(file("ports.yaml"))
  input    = { port = each.value, note = "one" }
  lifecycle { ignore_changes = [input.note] }
}
resource "terraform_data" "motd" {
  input = templatefile("motd.tftpl", { team = "all" })
}
resource "terraform_data" "lone" {
  input = ["q"]
}
data "terraform_remote_state" "other" {
  backend = "local"
  config  = { path = "./a.json" }
}
resource "terraform_data" "reader" {
  input = data.terraform_remote_state.other.outputs.zone
}
`,
}

type Edit = [file: keyof typeof FILES, from: string, to: string]

const edited = (files: Record<string, string>, ...edits: Edit[]) =>
  edits.reduce((all, [file, from, to]) => {
    expect(all[file]).toContain(from)
    return { ...all, [file]: all[file].replace(from, () => to) }
  }, files)

const LONE = 'resource "terraform_data" "lone" {\n  input = ["q"]\n}'
const TAG: Edit = ['terraform.tfvars', '"web"', '"ops"']

/** Each prediction must be the real plan, action for action, and certain throughout. */
const EXACT: Record<string, Edit[]> = {
  'a tag that defers reads through a module’s depends_on': [TAG],
  'an inserted element, with replace_triggered_by': [['terraform.tfvars', '["a", ', '["a", "new", ']],
  'a key added to and a key taken from YAML': [['ports.yaml', 'api: 8080', 'admin: 9000']],
  'a change under ignore_changes, beside one that is not': [
    ['main.tf', '"one"', '"two"'],
    ['ports.yaml', '80\n', '81\n'],
  ],
  'a key in brackets, which ignores a whole object': [
    ['main.tf', 'input.note', 'input["note"]'],
    ['ports.yaml', '80\n', '81\n'],
  ],
  'a template': [['motd.tftpl', 'Hello', 'Welcome']],
  'a module key': [['main.tf', '"x", "y"', '"x", "z"']],
  'a moved module instance': [
    ['main.tf', '"x", "y"', '"x", "z"'],
    ['main.tf', LONE, `${LONE}\nmoved {\n from = module.cell["y"]\n to = module.cell["z"]\n}`],
  ],
  'a rename': [['main.tf', '"lone"', '"alone"']],
  'a rename with a chain of moved blocks': [
    [
      'main.tf',
      LONE,
      `${LONE.replace('lone', 'c')}\nmoved {\n from = terraform_data.lone\n to = terraform_data.b\n}\nmoved {\n from = terraform_data.b\n to = terraform_data.c\n}`,
    ],
  ],
  'a count that moves its one object by itself': [['main.tf', 'input = ["q"]', 'input = ["q"]\n count = 2']],
  'a removed block that forgets': [['main.tf', LONE, 'removed {\n from = terraform_data.lone\n lifecycle { destroy = false }\n}']],
  'a value that becomes sensitive': [['main.tf', '["q"]', 'sensitive(["q"])']],
  'a new block that another reads': [
    ['main.tf', LONE, `${LONE.replace('["q"]', 'terraform_data.fresh.id')}\nresource "terraform_data" "fresh" {}`],
  ],
  'a comment': [['main.tf', 'variable "team"', '# Who pays\nvariable "team"']],
}

describe('predictions', () => {
  test('equal the plan that Terraform then makes', async () => {
    const dir = scratchFolder(FILES)
    await apply(dir)
    const clean = await planJson(dir)
    const planOf = (files: Record<string, string>) => (writeFiles(dir, files), planJson(dir))
    const tagged = edited(FILES, TAG)
    const pending = await planOf(tagged)
    expect(foreseenIn(predicted(FILES, pending, tagged)).filter((line) => !line.includes('?'))).toEqual([])

    for (const [story, edits] of Object.entries(EXACT)) {
      const now = edited(FILES, ...edits)
      const real = plannedIn(await planOf(now))
      const prediction = predicted(now, clean, FILES)
      expect.soft(foreseenIn(prediction), story).toEqual(real)
      expect
        .soft(
          prediction.causes.filter(({ kind, uncertain }) => kind !== 'edit' || uncertain),
          story,
        )
        .toEqual([])
      if (!story.includes('sensitive')) expect.soft(foreseenIn(predicted(now, clean)), `${story}, with no old source`).toEqual(real)
    }

    const both = edited(tagged, ['motd.tftpl', 'Hello', 'Welcome'])
    const onTop = predicted(both, pending, tagged)
    expect(foreseenIn(onTop)).toEqual(plannedIn(await planOf(both)))
    expect(onTop.changes.filter(({ foreseen }) => !foreseen?.isPlanned).map(({ address }) => address)).toEqual(['terraform_data.motd'])

    const asked = predicted(edited(FILES, ['main.tf', './a.json', './b.json']), clean, FILES)
    expect(foreseenIn(asked)).toEqual(['read? data.terraform_remote_state.other', 'update? terraform_data.reader'])
    expect(asked.causes.map(({ range }) => range?.filename)).toEqual(['main.tf'])

    const adopting = `${LONE}\nresource "terraform_data" "old" {}\nimport {\n to = terraform_data.old\n id = "x"\n}`
    expect(foreseenIn(predicted(edited(FILES, ['main.tf', LONE, adopting]), clean, FILES))).toEqual(['update? terraform_data.old'])

    const guarded = edited(FILES, ['main.tf', 'input = ["q"]', 'triggers_replace = 1\n lifecycle { prevent_destroy = true }'])
    expect(predicted(guarded, clean, FILES).warnings).toEqual(['The plan would fail: prevent_destroy guards terraform_data.lone.'])
  }, 120_000)

  test('say "replaced" of a provider’s resource only once a plan has shown it', async () => {
    const source = (length: number) => ({
      'main.tf': `resource "random_pet" "name" { length = ${length} }\nresource "terraform_data" "user" { input = random_pet.name.id }\n`,
    })
    const dir = scratchFolder(source(2))
    await apply(dir)
    const lock = { '.terraform.lock.hcl': readFileSync(path.join(dir, '.terraform.lock.hcl'), 'utf8') }
    const filesOf = (length: number) => ({ ...source(length), ...lock })
    const clean = await planJson(dir)
    expect(foreseenIn(predicted(filesOf(3), clean, filesOf(2)))).toEqual([
      'update or replace random_pet.name',
      'update? terraform_data.user',
    ])

    writeFiles(dir, source(4))
    const real = await planJson(dir)
    const lessons = lessonsOf(modelOf(filesOf(4)), readPlan(real, 'terraform'))
    expect(Object.values(lessons)).toEqual([{ replaces: ['length'], updates: [], unknownWhenNew: ['id'], unknownWhenUpdated: [] }])
    expect(foreseenIn(predicted(filesOf(3), clean, filesOf(2), lessons))).toEqual(plannedIn(real))
    const upgraded = { '.terraform.lock.hcl': lock['.terraform.lock.hcl'].replace(/version\s*= "/, '$&9') }
    expect(foreseenIn(predicted({ ...source(3), ...upgraded }, clean, filesOf(2), lessons))).toContain('update or replace random_pet.name')
  }, 60_000)
})
