import { joinPath } from '../base/paths'
import { isConfiguration, isVariables } from '../config/module-files'
import type { ParsedFile } from '../hcl/parse'
import type { Folder } from './folders'
import { nameEnding, type Occurrence } from './names'

export const directoryOf = (file: string): string => joinPath(file, '..')

/** Each variable file, with the nearest directory of configuration that holds it. */
export function variableFilesIn(files: string[]): Map<string, string | undefined> {
  const modules = new Set(files.filter(isConfiguration).map(directoryOf))
  const ownerOf = (dir: string): string | undefined =>
    modules.has(dir) ? dir : dir === '.' || dir.endsWith('..') ? undefined : ownerOf(directoryOf(dir))
  return new Map(files.filter(isVariables).map((file) => [file, ownerOf(directoryOf(file))]))
}

/** The variables of `folder` that a variable file sets. */
export function assignmentsIn({ body }: ParsedFile, folder: Folder): Occurrence[] {
  return body.attributes.flatMap(({ name, nameSpan }) => {
    const span = nameEnding(nameSpan, name)
    return span ? { folder, prefix: 'var.', name, span, role: 'use' } : []
  })
}
