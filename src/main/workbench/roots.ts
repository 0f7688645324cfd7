import { existsSync } from 'node:fs'
import path, { posix } from 'node:path'
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { cached } from '../../core/base/collections'
import { isConfiguration } from '../../core/config/module-files'
import type { Problem } from '../../shared/api'
import { diskSource } from '../files/disk'

// Matched rather than parsed, since a monorepo can hold thousands of directories and only one is analysed.
const COMMENT_LINES = /^[ \t]*(#.*|\/\/.*|\/\*[^]*?\*\/)/gm
const LOCAL_SOURCE = /\bsource"?\s*[=:]\s*"(\.\.?\/[^"\n]*)"/g
const BACKEND = /^[ \t]*(backend\s+"[^"\n]+"|cloud)\s*\{/m
const DECLARES = /(^|[\s"])(resource|data|module)(\s+["\w]|"\s*:)/
const SUPPORTING_DIRECTORY = /(^|\/)(modules|wrappers|examples?|tests?)(\/|$)/
/** These cannot be planned without the inputs of a caller. */
const LIBRARY_DIRECTORY = /(^|\/)(modules|wrappers)(\/|$)/
export const FIXTURES = /(^|\/)(fixtures?|test[-_]?(data|fixtures)|__fixtures__)(\/|$)/

export interface Layout {
  /** The directories of configuration that no other calls, or that show signs of being planned. Likeliest first. */
  roots: string[]
  /** By a local module's real path, the directories that call it. */
  callers: Map<string, string[]>
}

export async function layoutOf(folder: string, files: string[]): Promise<Layout> {
  const source = diskSource(folder)
  const directories = new Set<string>()
  const callers = new Map<string, string[]>()
  const deployed = new Set<string>()
  const declaring = new Set<string>()
  for (const file of files.filter(isConfiguration)) {
    const directory = posix.dirname(file)
    if (!directories.has(directory)) await yieldTurn()
    directories.add(directory)
    let text = ''
    try {
      text = source.read(file)?.replaceAll(COMMENT_LINES, '') ?? ''
    } catch {
      // The analysis reports an unusable file when its module is opened.
    }
    if (!declaring.has(directory) && DECLARES.test(text)) declaring.add(directory)
    if (BACKEND.test(text) || existsSync(path.join(folder, directory, 'terraform.tfstate'))) deployed.add(directory)
    for (const [, target = ''] of text.matchAll(LOCAL_SOURCE)) {
      const callee = source.identify(posix.join(directory, target))
      if (callee !== source.identify(directory)) cached(callers, callee, () => []).push(directory)
    }
  }
  const roots = [...directories].filter((directory) => deployed.has(directory) || !callers.has(source.identify(directory)))
  const rank = (directory: string): number => {
    if (FIXTURES.test(directory)) return 8
    // Such as a top folder that only pins versions for the others.
    if (!declaring.has(directory) && !deployed.has(directory)) return 7
    if (directory === '.') return 0
    return (deployed.has(directory) ? 1 : 2) + (SUPPORTING_DIRECTORY.test(directory) ? 2 : 0) + (LIBRARY_DIRECTORY.test(directory) ? 2 : 0)
  }
  return { roots: (roots.length > 0 ? roots : [...directories]).sort((a, b) => rank(a) - rank(b) || a.localeCompare(b, 'en')), callers }
}

/** The roots to offer. Test fixtures count only in a folder that has nothing else. */
export function withoutFixtures(roots: string[]): string[] {
  const others = roots.filter((root) => !FIXTURES.test(root))
  return others.length > 0 ? others : roots
}

/** Why a root module cannot be planned, judging by the files around it. */
export function layoutProblem(folder: string, files: string[], roots: string[], root: string): Problem | null {
  if (!existsSync(folder)) {
    return {
      code: 'folder-missing',
      title: 'The folder has been moved or deleted',
      advice: 'Unsaved edits are kept. Restore the folder, or open another.',
    }
  }
  const units = files.filter((file) => posix.basename(file) === 'terragrunt.hcl').map((file) => posix.dirname(file))
  if (units.includes(root) || (units.length > 0 && roots.length === 0)) {
    return {
      code: 'terragrunt',
      title: 'This is a Terragrunt folder',
      advice:
        'Whyform does not run Terragrunt, and a plan without its inputs would mislead. Run `terragrunt init`, then open the module that it writes under .terragrunt-cache.',
    }
  }
  if (roots.length > 0) return null
  return {
    code: 'no-configuration',
    title: 'There is no Terraform configuration in this folder',
    advice: 'Open a folder that holds .tf, .tf.json or .tofu files, at any depth.',
    remedy: 'create-main',
  }
}
