// The entry point of the npm scripts. It must run on Node 20 with no dependencies installed.
import { randomInt } from 'node:crypto'
import { readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { writeNotices } from './notices.js'
import { ensureBrowser } from './setup/browser.js'
import { ensureDependencies } from './setup/dependencies.js'
import { electronDistFlags, prepareDesktop } from './setup/desktop.js'
import { isRehearsal, repairGlobalInstall } from './setup/git-install.js'
import { findProgram, projectDir, runNode, runPackage, SetupError } from './setup/programs.js'
import { ensureProviders, ensureTool, isolateTerraform, NEOVIM, NODE, OPENTOFU, TERRAFORM } from './setup/tools.js'

const warn = (error) => console.error(error.message)

async function build() {
  await runPackage('electron-vite', ['build', '--logLevel', 'warn'])
  writeNotices()
}

const packageApp = (args) => runPackage('electron-builder', ['--publish', 'never', ...electronDistFlags(), ...args])

function buildIsCurrent() {
  const modified = (file) => statSync(path.join(projectDir, file), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const sources = readdirSync(path.join(projectDir, 'src'), { recursive: true }).map((file) => path.join('src', file))
  const built = Math.min(modified('out/main/cli.cjs'), modified('out/renderer/index.html'))
  return [...sources, 'electron.vite.config.ts', 'package-lock.json'].every((file) => modified(file) < built)
}

/** The user's own Terraform is the right one for their code, whatever its version. The graph works with none. */
async function ensureAnyTerraform() {
  if (!findProgram(TERRAFORM.program) && !findProgram(OPENTOFU.program)) await ensureTool(TERRAFORM).catch(warn)
}

async function ensureIsolatedTerraform() {
  isolateTerraform()
  await ensureTool(TERRAFORM)
}

async function ensureTestTools() {
  await ensureIsolatedTerraform()
  await ensureTool(OPENTOFU)
  await ensureProviders().catch(warn)
}

const stages = {
  lint: () => runPackage('oxlint', []),
  format: () => runPackage('oxfmt', ['--check', '.']),
  async types() {
    for (const layer of ['core', 'main', 'preload', 'renderer', 'extension']) await runPackage('typescript', ['-p', `src/${layer}`])
  },
  layers: () => runPackage('dependency-cruiser', ['src']),
  build,
  unit: () => runPackage('vitest', ['run', '--project', 'unit']),
  async integration() {
    await ensureTestTools()
    await ensureTool(NEOVIM)
    await runPackage('vitest', ['run', '--project', 'integration'])
  },
  async browser() {
    await ensureTestTools()
    await ensureBrowser()
    await runPackage('@playwright/test', ['test', '--project=browser'])
  },
  async desktop() {
    const { obstacle, wrapper } = await prepareDesktop()
    if (obstacle) return console.log(`Skipped: ${obstacle}`)
    await ensureTestTools()
    await packageApp(['--dir'])
    await runPackage('@playwright/test', ['test', '--project=desktop'], wrapper)
  },
  async install() {
    await ensureTestTools()
    process.env.WHYFORM_OLD_NODE ??= process.execPath
    await runPackage('vitest', ['run', '--project', 'install'])
  },
}

const tasks = {
  build,
  async prepare() {
    await repairGlobalInstall()
    await build()
  },
  async start(args) {
    await ensureAnyTerraform()
    if (!buildIsCurrent()) {
      console.error('Building Whyform')
      await build()
    }
    const options = { cwd: process.env.INIT_CWD, env: { ...process.env, WHYFORM_EXAMPLE: 'tag' } }
    await runNode('Whyform', [path.join(projectDir, 'bin/whyform.js'), ...args], options)
  },
  async dev(args) {
    await ensureAnyTerraform()
    await runNode('The development server', ['scripts/dev.ts', ...args.map((dir) => path.resolve(process.env.INIT_CWD ?? '.', dir))])
  },
  async test(names) {
    const unknown = names.find((name) => !Object.hasOwn(stages, name))
    if (unknown) throw new SetupError(`There is no stage "${unknown}". Choose from ${Object.keys(stages).join(', ')}.`)
    for (const name of names.length > 0 ? names : Object.keys(stages)) {
      console.log(`\n== ${name}`)
      await stages[name]()
    }
  },
  async fuzz([seed = String(randomInt(2 ** 31))]) {
    if (!/^\d+$/.test(seed)) throw new SetupError(`The seed must be a whole number, not "${seed}".`)
    process.env.WHYFORM_FUZZ_SEED = seed
    await ensureIsolatedTerraform()
    console.log(`To repeat this run: npm run fuzz -- ${seed}`)
    await runPackage('vitest', ['run', '--testTimeout=1800000', '.fuzz.test'])
  },
  async package(args) {
    await build()
    await runNode('Packing the extension', ['scripts/extension.ts', 'dist'])
    if (args[0] !== 'vsix') await packageApp(args)
  },
  async pictures() {
    await ensureIsolatedTerraform()
    await ensureBrowser()
    await build()
    await runNode('The pictures', ['scripts/pictures.ts'])
  },
  async bench(args) {
    await ensureIsolatedTerraform()
    await ensureBrowser()
    if (!buildIsCurrent()) await build()
    await runNode('The benchmark', ['bench/run.ts', ...args])
  },
}

const [task, ...args] = process.argv.slice(2)
if (task === 'prepare' && isRehearsal()) process.exit()
try {
  // Node 20 can build, and can run everything but the store.
  if (task === 'start') await ensureTool(NODE).catch(warn)
  else if (task !== 'build' && task !== 'prepare') await ensureTool(NODE)
  await ensureDependencies()
  await tasks[task](args)
} catch (error) {
  if (!(error instanceof SetupError)) throw error
  warn(error)
  process.exitCode = 1
}
