import { createHash } from 'node:crypto'
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { findProgram, hasVersion, prependToPath, projectDir, run, SetupError } from './programs.js'

export const NODE = { title: 'Node.js', program: 'node', conda: 'nodejs', version: '24' }
export const TERRAFORM = { title: 'Terraform', program: 'terraform', conda: 'terraform', version: '1.15.5' }
export const OPENTOFU = { title: 'OpenTofu', program: 'tofu', conda: 'opentofu', version: '1.11.5' }
export const NEOVIM = { title: 'Neovim', program: 'nvim', conda: 'nvim', version: '0.12' }
const PROVIDERS = ['null', 'random', 'local', 'tls', 'time', 'archive', 'external']

export const toolsDir = path.join(projectDir, '.tools')

/** Returns the folder that holds `specs`. It is named after them, so that a new version is a new install. */
async function install(name, specs, { flags = [], into = toolsDir } = {}) {
  const prefix = path.join(into, `${name}-${createHash('sha256').update(specs.join()).digest('hex').slice(0, 8)}`)
  const complete = path.join(prefix, '.complete')
  if (existsSync(complete)) return prefix

  const micromamba = findProgram('micromamba')
  if (!micromamba) throw new SetupError('micromamba, which would install it into .tools, is not on PATH.')
  console.error(`Installing ${specs.join(', ')} into .tools`)
  rmSync(prefix, { recursive: true, force: true })
  await run('micromamba', micromamba, ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...flags, ...specs])
  writeFileSync(complete, '')
  return prefix
}

/** Leaves a suitable version of the tool first on PATH. */
export async function ensureTool({ title, program, conda, version }) {
  if (hasVersion(program, version)) return
  const prefix = await install(conda, [`${conda}=${version}`]).catch((error) => {
    throw new SetupError(`Install ${title} ${version} or later and put \`${program}\` on PATH: ${error.message}`)
  })
  const dirs = process.platform === 'win32' ? ['.', 'bin', 'Library/bin'] : ['bin']
  prependToPath(...dirs.map((dir) => path.join(prefix, dir)))
}

/** A developer's own workspace, flags or variables would change what is planned. Their CLI configuration may be the only way to providers. */
export function isolateTerraform() {
  for (const name of Object.keys(process.env)) {
    if (/^(TF_|TOFU_|WHYFORM_TERRAFORM$)/.test(name) && name !== 'TF_CLI_CONFIG_FILE') delete process.env[name]
  }
  process.env.CHECKPOINT_DISABLE = '1'
}

/** Points Terraform and OpenTofu at a local mirror, so that the tests need no network, whatever CLI configuration the shell names. */
export async function ensureProviders(into = toolsDir) {
  const specs = PROVIDERS.map((name) => `terraform-provider-${name}`)
  const prefix = await install('providers', specs, { flags: ['--no-deps'], into }).catch((error) => {
    throw new SetupError(`Terraform will download the test providers itself, as there is no local mirror: ${error.message}`)
  })

  const mirror = path.join(prefix, 'plugins')
  const config = path.join(prefix, 'cli.tfrc')
  if (!existsSync(config)) {
    // OpenTofu looks for the same providers under its own name.
    cpSync(path.join(mirror, 'registry.terraform.io'), path.join(mirror, 'registry.opentofu.org'), { recursive: true })
  }
  writeFileSync(config, `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(mirror)} }\n}\n`)
  process.env.TF_CLI_CONFIG_FILE = config
}
