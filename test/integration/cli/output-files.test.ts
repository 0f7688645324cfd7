import { existsSync, linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { scratchFolder, skipOnWindows } from '../../support/terraform'

const PLAN = path.resolve('resources/examples/tag/plan.json')
const TAG = ['-C', path.resolve('resources/examples/tag/config'), '--plan', PLAN]
const contents = (dir: string) => Object.fromEntries(readdirSync(dir).map((name) => [name, readFileSync(path.join(dir, name), 'utf8')]))

/** `"$@"` in the script is the command. */
function inShell(script: string, args: string[], cwd: string) {
  skipOnWindows()
  // Past `ulimit -f` a write then fails, as it does on a full disk.
  const survive = '--import=data:text/javascript,process.on("SIGXFSZ",()=>{})'
  const command = [process.execPath, survive, path.resolve('bin/whyform.js'), ...args]
  return execa('sh', ['-c', script, 'sh', ...command], { cwd, reject: false, env: { NODE_DISABLE_COMPILE_CACHE: '1' } })
}

test.each([
  ['p.json', '--plan p.json'],
  ['link.md', '--plan p.json'],
  ['hard.md', '--plan p.json'],
  ['p.json', '--plan -'],
  ['main.tf', '--static'],
  ['new.tf.json', '--static'],
  ['pulled.json', '--static'],
  ['values.json', '--static -var-file=values.json'],
  ['page.html', '--static'],
])('report refuses to write over %s with %s', async (output, flags) => {
  skipOnWindows()
  const dir = scratchFolder({
    'main.tf': 'output "page" {\n  value = file("page.html")\n}\n',
    'page.html': 'mine',
    'values.json': '{}',
    'pulled.json': '\uFEFF{"version": 4, "lineage": "a"}',
    'p.json': readFileSync(PLAN),
  })
  symlinkSync('p.json', path.join(dir, 'link.md'))
  linkSync(path.join(dir, 'p.json'), path.join(dir, 'hard.md'))
  const before = contents(dir)
  const result = await whyform(['report', ...flags.split(' '), '-o', output], { cwd: dir, inputFile: PLAN })
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('the report was not written') })
  expect(contents(dir)).toEqual(before)
})

test('report replaces an earlier report only with a whole one', async () => {
  const dir = scratchFolder()
  const args = ['report', ...TAG, '-o', 'report.json']
  await whyform(args, { cwd: dir })
  const before = contents(dir)
  expect(await inShell('ulimit -f 1; "$@"', args, dir)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('cannot be written') })
  expect(contents(dir)).toEqual(before)
  expect((await whyform([...args, '--format', 'sarif'], { cwd: dir })).exitCode).toBe(0)
  expect(JSON.parse(contents(dir)['report.json']).version).toBe('2.1.0')
})

test('report writes through a name for standard output', async () => {
  const dir = scratchFolder()
  await inShell('{ echo first; "$@"; echo last; } > log', ['report', ...TAG, '-o', '/dev/stdout'], dir)
  expect(contents(dir).log).toMatch(/^first\n.*depends_on.*last\n$/s)
})

test.for([
  ['"$@" > /dev/full', ['why', ...TAG, '--fail-on', 'replace']],
  ['"$@" > /dev/full', ['--help']],
  ['ulimit -f 1; "$@" > out', ['report', ...TAG]],
  ['ulimit -f 1; "$@" > out', ['graph', ...TAG.slice(0, 2), '--format', 'dot']],
] as const)('a full disk under standard output is one message: %s %j', async ([script, args], { skip }) => {
  skip(!existsSync('/dev/full'))
  const { exitCode, stderr } = await inShell(script, [...args], scratchFolder())
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/^Error: Standard output cannot be written.*\nE[A-Z]+: .*$/)])
})
