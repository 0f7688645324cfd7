import { homedir } from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import type { FileSource } from '../../../src/core/config/types'
import { evaluate } from '../../../src/core/eval/evaluate'
import { Evaluator } from '../../../src/core/eval/evaluator'
import { sourceWorld } from '../../../src/core/eval/source-world'
import { sourcesOf } from '../../../src/core/eval/sources'
import { traceOf } from '../../../src/core/eval/value'
import { parseLoneExpression } from '../../../src/core/hcl/parse'
import { RootModel } from '../../../src/core/model/root-model'
import { readPlan } from '../../../src/core/plan/read'
import { diskSource } from '../../../src/main/files/disk'
import { evaluatorFor, shown } from '../../support/evaluation'
import { installedProgram, scratchFolder } from '../../support/terraform'

const tofu = await installedProgram('tofu')

function ask(source: FileSource, text: string) {
  const { configuration, inputs } = new RootModel(source, { root: 'live', flavour: 'terraform' })
  const evaluator = new Evaluator(configuration, source, sourceWorld(inputs, 'prod'))
  return evaluator.run(() => evaluate(parseLoneExpression(text)!, evaluator.contextOf(evaluator.root, 'local.asked', 'local')))
}

test('a value says what it read of its surroundings, and nothing of its argument', () => {
  const dir = scratchFolder({ 'live/main.tf': '' })
  const read = (text: string) =>
    sourcesOf(traceOf(ask(diskSource(dir), text)), true).flatMap(({ source }) =>
      source.kind === 'surroundings' ? [[source.name, source.value]] : [],
    )
  const live = path.join(dir, 'live').replaceAll(path.sep, '/')
  expect(read('"${path.cwd}-${terraform.workspace}"')).toEqual([
    ['path.cwd', live],
    ['terraform.workspace', 'prod'],
  ])
  expect(read('abspath(sensitive("secret"))')).toEqual([['abspath', live]])
  expect(read('pathexpand("~/a")')).toEqual([['pathexpand', homedir()]])
  expect(read(`[abspath(${JSON.stringify(live)}), pathexpand("a"), path.module]`)).toEqual([])
})

test("the bytes of a file follow another version's text, where that can tell them", () => {
  const disk = diskSource(
    scratchFolder({ 'live/main.tf': '', 'live/plain': 'new', 'live/marked': '\uFEFFnew', 'live/binary': Uint8Array.of(255, 1) }),
  )
  const texts: Record<string, string> = { 'live/plain': 'old', 'live/marked': 'old', 'live/binary': '\uFFFD\u0002' }
  const older: FileSource = { ...disk, read: (file) => texts[file] ?? disk.read(file) }
  const encoded = '[for name in ["plain", "marked", "binary"] : filebase64(name)]'
  expect(shown(ask(disk, encoded))).toEqual(['bmV3', '77u/bmV3', '/wE='])
  expect(shown(ask(older, encoded))).toEqual(['b2xk', '77u/b2xk', '(opaque)'])
})

test.runIf(tofu)('what is disabled is null, as in a plan', async () => {
  const blocks = Object.entries({ on: true, off: false }).map(
    ([name, enabled]) =>
      `resource "terraform_data" "${name}" {\ninput = "in"\nlifecycle { enabled = ${enabled} }\n}\nmodule "${name}" {\nsource = "./m"\nlifecycle { enabled = ${enabled} }\n}\n`,
  )
  const reads = [
    'terraform_data.X == null',
    'try(terraform_data.X.input, "none")',
    'module.X == null',
    'try(module.X.o, "none")',
    'module.X[*].o',
  ]
  const all = `[${['on', 'off'].flatMap((name) => reads.map((read) => read.replace('X', name))).join()}]`
  const files = { 'main.tf': `${blocks.join('')}output "all" { value = ${all} }\n`, 'm/main.tf': 'output "o" { value = "out" }\n' }
  const cwd = scratchFolder(files)
  await execa(tofu!, ['init', '-input=false'], { cwd })
  await execa(tofu!, ['plan', '-input=false', '-out=plan'], { cwd })
  const { stdout } = await execa(tofu!, ['show', '-json', 'plan'], { cwd })
  expect(shown(evaluatorFor(files, readPlan(stdout, 'tofu'))(all))).toEqual(JSON.parse(stdout).output_changes.all.after)
})
