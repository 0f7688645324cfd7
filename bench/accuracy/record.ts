import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { Readable } from 'node:stream'
import { execa } from 'execa'
import ipaddr from 'ipaddr.js'
import { EDITS, type Edit } from './edits.ts'

const STATE = 'terraform.tfstate'
const PLANS_AT_ONCE = 4

export type Texts = Record<string, string>

/** The benchmark applies its root, so it must never reach a real account. */
export function isLoopback(url: string): boolean {
  const host = URL.parse(url)?.hostname.replace(/^\[|\]$/g, '') ?? ''
  return /^https?:/.test(url) && ipaddr.isValid(host) && ipaddr.parse(host).range() === 'loopback'
}

function textsIn(dir: string, prefix = ''): Texts {
  const files = readdirSync(dir, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /\.(tf|tfvars|tftpl|yaml|hcl)$/.test(entry.name),
  )
  return Object.fromEntries(files.map(({ name }) => [prefix + name, readFileSync(path.join(dir, name), 'utf8')]))
}

export function edited(texts: Texts, edit: Edit): Texts {
  const result = { ...texts }
  for (const [file, from, to] of edit) {
    const text = result[file] ?? ''
    if (!text.includes(from)) throw new Error(`${file} does not hold ${from}`)
    result[file] = from === '' ? text + to : text.replace(from, () => to)
  }
  return result
}

export const planFile = (dir: string, name: string): string => path.join(dir, `${name.replaceAll(/\W+/g, '-')}.plan.json`)

function write(dir: string, texts: Texts): void {
  for (const [name, text] of Object.entries(texts)) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true })
    writeFileSync(path.join(dir, name), text)
  }
}

/** Applies the root in `dir`, and leaves there the real plan of `unedited` and of each edit. Plans that are there already are kept. */
export async function record(dir: string, module: string, emulator: string): Promise<Texts> {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('AWS_'))
  const env = {
    ...Object.fromEntries(inherited),
    AWS_ENDPOINT_URL: emulator,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: path.join(dir, 'none'),
    TF_DATA_DIR: path.join(dir, '.terraform'),
  }
  const runIn = (cwd: string, ...args: string[]): Promise<{ stdout: string }> => execa('terraform', args, { cwd, env, extendEnv: false })
  const source = { ...textsIn(path.join(import.meta.dirname, 'root')), ...textsIn(module, 'vpc/') }
  if (!existsSync(planFile(dir, 'unedited'))) {
    write(dir, source)
    await runIn(dir, 'init', '-input=false')
    await runIn(dir, 'apply', '-input=false', '-auto-approve', '-parallelism=30')
    // The state then holds what the provider reads back, as that of a root in use does.
    await runIn(dir, 'apply', '-input=false', '-auto-approve', '-refresh-only')
  }
  const texts = { ...textsIn(dir), ...source }
  const waiting = Object.entries({ unedited: [], ...EDITS }).filter(([name]) => !existsSync(planFile(dir, name)))
  const plan = async ([name, edit]: [string, Edit]): Promise<void> => {
    const copy = mkdtempSync(path.join(dir, 'edit-'))
    write(copy, edited(texts, edit))
    copyFileSync(path.join(dir, STATE), path.join(copy, STATE))
    await runIn(copy, 'plan', '-input=false', '-refresh=false', '-out=saved')
    writeFileSync(planFile(dir, name), (await runIn(copy, 'show', '-json', 'saved')).stdout)
    rmSync(copy, { recursive: true })
  }
  await Readable.from(waiting).forEach(plan, { concurrency: PLANS_AT_ONCE })
  return texts
}
