import { readdirSync, readFileSync, rmSync } from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { editedFolder, lookup, resource } from '../../support/explain'
import { budget } from '../../support/fuzz/budget'
import { planJson, writeFiles } from '../../support/terraform'
import { startWorkbench } from '../../support/workbench'

/** Adds text to the end of a file. */
type Write = (file: string, text: string) => void
/** Turns an expression into another that holds its value. `id` is a name that nothing else has. */
type Step = (expression: string, id: string, write: Write) => string

const UNKNOWN = 'terraform_data.host.id'
const after = (written: void, expression: string) => expression

const ORIGINS: Step[] = [
  (marker) => `"${marker}"`,
  (marker) => `"pg://app:${marker}@\${${UNKNOWN}}/app"`,
  (marker) => `"a<\\"${marker}\\\\"`,
  (marker) => `(true ? "${marker}-taken" : "${marker}-untaken")`,
  (marker, id, write) => after(write('main.tf', `variable "${id}" { default = "${marker}" }`), `var.${id}`),
  (marker, id, write) => {
    write('main.tf', `variable "${id}" { default = "${marker}-overridden" }`)
    return after(write('terraform.tfvars', `# ${id} = "${marker}-old"\n${id} = "${marker}" # was ${marker}-older`), `var.${id}`)
  },
  (marker, id, write) => after(write('main.tf', `locals {\n${id} = <<-EOT\n  one\n  ${marker} \${${UNKNOWN}}\nEOT\n}`), `local.${id}`),
  (marker, id, write) =>
    after(write('main.tf', `variable "${id}" {\ntype = object({ a = optional(string, "${marker}") })\ndefault = {}\n}`), `var.${id}.a`),
]

const CARRIERS: Step[] = [
  (inner) => `format("%s@%s", ${inner}, ${UNKNOWN})`,
  (inner) => `join(":", [${inner}, ${UNKNOWN}])`,
  (inner) => `upper(${inner})`,
  (inner) => `jsonencode({ a = ${inner} })`,
  (inner) => `[for v in [{ a = ${inner} }] : v.a][0]`,
  (inner) => `lookup(merge({ a = ${inner} }, { b = "" }), "a", "")`,
  (inner) => `one(flatten([[{ a = ${inner} }]])[*].a)`,
  (inner) => `try(coalesce(${inner}), "")`,
  (inner, id, write) =>
    after(write('main.tf', `locals {\n${id} = { a = ${inner}, b = "plain-${id}" } # was canary-${id}\n}`), `local.${id}.a`),
  (inner, id, write) => after(write('main.tf', `module "${id}" {\nsource = "./pass"\nv = ${inner}\n}`), `module.${id}.v`),
]

const SINKS: Step[] = [
  (inner, id) => resource(id, `triggers_replace = [sensitive(${inner}), ${UNKNOWN}]`),
  (inner, id) => resource(id, `triggers_replace = "\${var.marked}\${${inner}}\${${UNKNOWN}}"`),
  (inner, id) => resource(id, 'count = 0', `input = sensitive(${inner})`),
  (inner, id) => `output "${id}" {\nvalue = [${inner}, ${UNKNOWN}]\nsensitive = true\n}`,
  (inner, id) => `module "${id}" {\nsource = "./vault"\nv = ${inner}\n}`,
  (inner, id) =>
    resource(id, `input = sensitive(${inner})`) +
    resource(`${id}_copy`, `input = base64encode(terraform_data.${id}.output)`) +
    resource(`${id}_copy2`, `triggers_replace = "\${terraform_data.${id}_copy.output}«1|2»"`),
]

const flows = fc.record({
  origin: fc.constantFrom(...ORIGINS),
  carriers: fc.array(fc.constantFrom(...CARRIERS), { maxLength: 3 }),
  sink: fc.constantFrom(...SINKS),
})

async function plantedFiles(seed: number) {
  const files = {
    'main.tf':
      'variable "marked" {\nsensitive = true\ndefault = "xyzzy"\n}\n' +
      resource('host', 'triggers_replace = "«a|b»"') +
      lookup('deferred', `depends_on = [terraform_data.host]`),
    'terraform.tfvars': '',
    'pass/main.tf': 'variable "v" {}\noutput "v" { value = var.v }',
    'vault/main.tf': `variable "v" { sensitive = true }\n${resource('kept', 'triggers_replace = var.v')}`,
  }
  const write: Write = (file, text) => void (files[file] += `${text}\n`)
  for (const [index, { origin, carriers, sink }] of (await fc.sample(flows, { seed, numRuns: 60 })).entries()) {
    const start = origin(`canary-${index}${index % 2 ? '' : '-«old|new»'}`, `o${index}`, write)
    const carried = carriers.reduce((inner, carrier, step) => carrier(inner, `c${index}_${step}`, write), start)
    write('main.tf', sink(carried, `s${index}`, write))
  }
  return files
}

/** The marker in either case, and as base64 at each alignment. */
const MARKER = /.{0,80}(canary|Y2FuYXJ5|NhbmFye|jYW5hcn|Q0FOQVJZ|NBTkFSW|DQU5BUl).{0,40}/gi

test('a marker that flows into something sensitive reaches no output and is not stored', async () => {
  const dir = await editedFolder(await plantedFiles(budget(1).seed))
  const json = await planJson(dir)
  expect(json).toContain('canary')
  writeFiles(dir, { 'plan.json': json })
  const commands = [
    ['why'],
    ['why', '--json'],
    ['check'],
    ...['html', 'md', 'json', 'sarif'].map((format) => ['report', '--format', format]),
  ]
  const printed = await Promise.all(commands.map((command) => whyform([...command, '--plan', 'plan.json'], { cwd: dir })))
  for (const { stdout, stderr } of printed) expect([stdout !== '', `${stdout}${stderr}`.match(MARKER)]).toEqual([true, null])
  expect(printed[1].stdout).toContain('(sensitive)')

  const first = startWorkbench()
  await first.openTrusted(dir)
  await first.until(({ plan, activity }) => plan && activity?.kind !== 'plan')
  const shown = [await first.ask('plan'), await first.ask('findings'), await first.ask('output'), first.events]
  await first.close()
  // Only the earlier plan showed some of these places to be sensitive: this one has no state, and stops at the host.
  const stop = 'lifecycle {\nprecondition {\ncondition = var.marked == ""\nerror_message = "Stop."\n}\n}'
  const edited = readFileSync(path.join(dir, 'main.tf'), 'utf8').replaceAll('canary-', 'canary-x').replace('triggers_replace = "b"', stop)
  writeFiles(dir, { 'main.tf': edited })
  rmSync(path.join(dir, 'terraform.tfstate'))
  const second = startWorkbench({ home: first.home })
  await second.ask('openFolder', { path: dir })
  await second.until(({ plan, activity }) => plan?.status === 'partial' && activity?.kind !== 'plan')
  const runs = await second.ask('listRuns')
  expect(runs).toHaveLength(2)
  for (const run of runs) shown.push(await second.ask('readRun', run))
  await second.close()
  const stored = readdirSync(first.home).filter((name) => name.startsWith('whyform.db'))
  const bytes = stored.map((name) => readFileSync(path.join(first.home, name), 'latin1')).join()
  expect(bytes).toContain('plain-c')
  expect((JSON.stringify(shown) + bytes).match(MARKER)).toBeNull()
})
