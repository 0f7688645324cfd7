import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'

/** A literal that occurs once in the workspace, so that replacing it stands for one edit. */
export interface Literal {
  file: string
  text: string
}

export interface Workspace {
  files: Map<string, string>
  literals: Literal[]
}

const MAX_DEPTH = 2
const MODULE_SIZES = [4, 8, 15, 30, 50]
/** References go to this many of the latest declarations, which makes long chains. */
const REACH = 12
const SHARED_STATE = { version: 4, serial: 1, lineage: 'shared', outputs: { region: { value: 'west', type: 'string' } }, resources: [] }

/** The Park-Miller generator. */
class Dice {
  #state: number

  constructor(seed: number) {
    this.#state = (Math.abs(seed) % 2147483646) + 1
  }

  roll(sides: number): number {
    this.#state = (this.#state * 48271) % 2147483647
    return this.#state % sides
  }

  choose<T>(items: T[]): T {
    return items[this.roll(items.length)]!
  }
}

class ModuleWriter {
  #dice: Dice
  #workspace: Workspace
  #dir: string
  #blocks: string[] = []
  /** Expressions that give a string. */
  #strings = ['var.label']
  #dependencies: string[] = []

  constructor(dice: Dice, workspace: Workspace, dir: string) {
    this.#dice = dice
    this.#workspace = workspace
    this.#dir = dir
  }

  write(size: number, depth: number): void {
    this.#block('variable "label"', ['type = string', 'default = "root"'])
    for (let written = 0; written < size;) {
      const name = `n${this.#blocks.length}`
      const share = this.#dice.choose(MODULE_SIZES)
      const roll = this.#dice.roll(100)
      if (roll < 25 / (1 + 3 * depth) && depth < MAX_DEPTH && share < size - written) {
        this.#call(name, share, depth + 1)
        written += share
      } else if (roll < 35) {
        this.#block('locals', [`${name} = ${this.#expression()}`])
        this.#strings.push(`local.${name}`)
      } else {
        if (roll < 48) this.#remoteState(name)
        else this.#resource(name)
        written++
      }
    }
    this.#block('output "result"', [`value = ${this.#expression()}`])
    this.#workspace.files.set(this.#file, this.#blocks.join('\n'))
  }

  get #file(): string {
    return path.posix.join(this.#dir, 'main.tf')
  }

  #block(header: string, lines: string[]): void {
    this.#blocks.push(`${header} {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`)
  }

  #literal(): string {
    const text = `"edit-${this.#workspace.literals.length}"`
    this.#workspace.literals.push({ file: this.#file, text })
    return text
  }

  #expression(): string {
    const [a, b] = [0, 1].map(() => this.#dice.choose(this.#strings.slice(-REACH)))
    return this.#dice.choose([
      `${a}`,
      `lower(${a})`,
      `"\${${a}}.internal"`,
      `coalesce(${a}, ${b})`,
      `var.label == "" ? ${a} : ${b}`,
      `[for part in [${a}, ${b}] : trimspace(part)][0]`,
      `merge({ name = ${a} }, { owner = ${b} }).name`,
    ])
  }

  #dependsOn(): string[] {
    const waits = this.#dependencies.length > 0 && this.#dice.roll(5) === 0
    return waits ? [`depends_on = [${this.#dice.choose(this.#dependencies.slice(-REACH))}]`] : []
  }

  #resource(name: string): void {
    const [repeat, key] = this.#dice.choose<[string[], string]>([
      [[], ''],
      [[], ''],
      [['count = 2'], '[0]'],
      [['for_each = toset(["x", "y"])'], '["y"]'],
    ])
    const input = `input = { version = ${this.#literal()}, upstream = ${this.#expression()} }`
    const triggers = this.#dice.roll(2) === 0 ? [`triggers_replace = [${this.#literal()}, ${this.#expression()}]`] : []
    this.#block(`resource "terraform_data" "${name}"`, [...repeat, input, ...triggers, ...this.#dependsOn()])
    this.#strings.push(`terraform_data.${name}${key}.id`, `terraform_data.${name}${key}.output.version`)
    this.#dependencies.push(`terraform_data.${name}`)
  }

  #remoteState(name: string): void {
    const lines = ['backend = "local"', 'config = { path = "${path.root}/shared.json" }', `defaults = { hint = ${this.#expression()} }`]
    this.#block(`data "terraform_remote_state" "${name}"`, [...lines, ...this.#dependsOn()])
    this.#strings.push(`data.terraform_remote_state.${name}.outputs.region`)
  }

  #call(name: string, size: number, depth: number): void {
    const keyed = this.#dice.roll(4) === 0
    const inputs = keyed
      ? [`for_each = { east = ${this.#literal()}, west = ${this.#expression()} }`, 'label = each.value']
      : [`label = ${this.#expression()}`]
    this.#block(`module "${name}"`, [`source = "./${name}"`, ...inputs, ...this.#dependsOn()])
    new ModuleWriter(this.#dice, this.#workspace, path.posix.join(this.#dir, name)).write(size, depth)
    this.#strings.push(`module.${name}${keyed ? '["west"]' : ''}.result`)
    this.#dependencies.push(`module.${name}`)
  }
}

/** A configuration of exactly `blocks` resource and data blocks, which needs no provider but the built-in one. */
export function generateWorkspace(seed: number, blocks: number): Workspace {
  const workspace: Workspace = { files: new Map([['shared.json', JSON.stringify(SHARED_STATE)]]), literals: [] }
  new ModuleWriter(new Dice(seed), workspace, '.').write(blocks, 0)
  return workspace
}

/** The files with one literal in every so many edited. */
export function withEdits({ files, literals }: Workspace, every: number): Map<string, string> {
  const edited = new Map(files)
  for (const { file, text } of literals.filter((_, index) => index % every === 0))
    edited.set(file, edited.get(file)!.replace(text, text.replace('edit', 'edited')))
  return edited
}

export function writeFiles(files: Iterable<[string, string]>, dir: string): void {
  for (const [file, text] of files) {
    mkdirSync(path.dirname(path.join(dir, file)), { recursive: true })
    writeFileSync(path.join(dir, file), text)
  }
}
