import { joinPath } from '../base/paths'
import { placeOf, type Range } from '../base/range'
import { listOf } from '../base/words'
import type { FileSource } from '../config/types'
import { rangeOf, type Span } from '../hcl/source'
import type { Folder, Folders } from './folders'
import type { Name } from './names'
import { directoryOf } from './rename-inputs'

const MAX_PLACES = 5

export const placesOf = (ranges: Range[]): string => listOf([...new Set(ranges.map(placeOf))], MAX_PLACES)
export const placesAt = (spans: Span[]): string => placesOf(spans.map(rangeOf))

/** A file that cannot be read may hold anything. */
export function mayHold(source: FileSource, file: string, pattern: RegExp): boolean {
  try {
    return pattern.test(source.read(file) ?? '')
  } catch {
    return true
  }
}

/** `name` is an identifier, so it holds nothing that a pattern would misread. */
export const wordPattern = (name: string): RegExp => new RegExp(`(?<![\\p{ID_Continue}-])${name}(?![\\p{ID_Continue}-])`, 'u')

/** Terragrunt's inputs, and what could not be followed in tests. `source` holds the edits. */
export function foreignFileCaveats(source: FileSource, files: string[], users: Folder[], old: Name): string[] {
  const dirs = users.flatMap(({ dir }) => [dir, joinPath(dir, 'tests')])
  const isTest = (file: string): boolean => /\.(tftest|tofutest|tfmock|tfquery)\.(hcl|json)$/.test(file) && dirs.includes(directoryOf(file))
  const isTerragrunt = (file: string): boolean => ['var.', 'output.'].includes(old.prefix) && /(^|\/)terragrunt\.hcl$/.test(file)
  const naming = files.filter((file) => (isTest(file) || isTerragrunt(file)) && mayHold(source, file, wordPattern(old.name)))
  return naming.length > 0 ? [`${old.name} is still written in ${listOf(naming, MAX_PLACES)}. Check whether it means this one there.`] : []
}

/** A file that is linked into another module changes there too, but that module's other files do not. */
export function linkedFileCaveats(folders: Folders, files: string[], edited: string[]): string[] {
  const real = new Map(edited.map((file) => [folders.source.identify(file), file]))
  const others = files.filter(
    (file) => !edited.includes(file) && /\.(tf|tofu|tfvars)(\.json)?$/.test(file) && real.has(folders.source.identify(file)),
  )
  return others.length > 0 ? [`An edited file is also linked as ${listOf(others, MAX_PLACES)}. Check the files beside it.`] : []
}

export function moduleCallCaveats(folders: Folders, { folder, name }: Name): string[] {
  const called = folders.calledBy(folder, name)
  const usesPath = called?.installed && called.files.some(({ file }) => file.text.includes('path.module'))
  return [
    'Terraform knows a module by the name of its call, so run init afterwards.',
    ...(called && !called.installed ? [] : ['Init downloads the module again, in the newest version that the call allows.']),
    ...(usesPath ? ['The module uses path.module, which will hold the new name. A trial plan does not show what that changes.'] : []),
  ]
}
