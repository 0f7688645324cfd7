import { statSync } from 'node:fs'
import path, { posix } from 'node:path'
import { cached } from '../../../core/base/collections'
import { isConfiguration, isTofuOnly, isVariables } from '../../../core/config/module-files'
import { ParseCache } from '../../../core/config/parse-cache'
import type { FileSource } from '../../../core/config/types'
import { SourceFile } from '../../../core/hcl/source'
import { finderOf, matchOf, spansFound } from '../../../core/language/search'
import { RootModel } from '../../../core/model/root-model'
import type { TextMatch, TextMatches, TextSearch } from '../../../core/results/search'
import { diskSource } from '../../files/disk'
import { mayShowSecret } from '../../history/record'
import type { OpenProject } from './across-roots'

const MAX_FILE_BYTES = 2 * 2 ** 20
const NAMED_AS_OUTPUT = /(^|[/.])(tfplan|tfstate)(\.|$)|(^|\/)crash(\.[^/]*)?\.log$/i
const NAMED_AS_CREDENTIALS = /(^|[/.])(env|envrc|netrc|npmrc|terraformrc|tofurc|credentials|secrets?)(\.[^/]*)?$|\.(pem|key)$/i

/** State, and a plan's JSON, go by any name. */
const isOutput = (text: string): boolean =>
  /^\s*\{/.test(text) && /"(lineage|terraform_version)"\s*:/.test(text) && /"(serial|format_version)"\s*:/.test(text)

/** Roots tend to call the same modules, which are then parsed once for all of them. It keeps only the last roots' files. */
const parser = new ParseCache()

/** Searches some files as the user sees them, drafts included, and quotes each line as the root that reads it would. */
export function searchFiles(
  { project, drafts }: OpenProject,
  live: RootModel,
  search: TextSearch,
  files: string[],
  limit: number,
): TextMatches {
  const find = finderOf(search)
  const disk = diskSource(project.folder)
  const source: FileSource = { ...disk, read: (file) => drafts.get(file) ?? disk.read(file) }
  const own = new Set(live.overview().files)
  const models = new Map<string, RootModel>()

  /** Outside the open root, that is the nearest module above the file. */
  function readerOf(file: string): RootModel {
    if (own.has(file)) return live
    let root = posix.dirname(file)
    while (root !== '.' && !source.list(root)?.some(isConfiguration)) root = posix.dirname(root)
    const flavour = isTofuOnly(file) ? 'tofu' : isConfiguration(file) ? 'terraform' : live.options.flavour
    const inputs = isVariables(file) ? [{ kind: 'file' as const, path: file }] : []
    return cached(models, JSON.stringify([root, flavour, inputs]), () => {
      const model = new RootModel(source, { root, flavour, inputs }, parser)
      model.inheritSecrets({ ...live.knownSecrets, open: [] })
      return model
    })
  }

  /** Masking keeps the lines. There are none to quote where it cannot be relied on. */
  function quotable(file: SourceFile): string[] {
    const { name, text } = file
    const model = readerOf(name)
    const masked = model.secrets.maskSpan({ file, start: 0, end: text.length })
    const parsed = model.parsed.get(name)
    const isUnderstood = parsed
      ? parsed.file.text === text && parsed.diagnostics.length === 0
      : !isConfiguration(name) && !isVariables(name) && !NAMED_AS_CREDENTIALS.test(name) && !mayShowSecret(text)
    return isUnderstood ? masked.split(/\r?\n/) : []
  }

  const matches: TextMatch[] = []
  let unsearched = 0
  for (const name of files) {
    if (NAMED_AS_OUTPUT.test(name) && !isConfiguration(name)) continue
    try {
      const stats = drafts.has(name) ? undefined : statSync(path.join(project.folder, name))
      if (stats?.isFile() === false) continue
      if (stats && stats.size > MAX_FILE_BYTES) {
        unsearched++
        continue
      }
      const text = (own.has(name) ? live.source : source).read(name) ?? ''
      if (text.includes('\0') || isOutput(text)) continue
      const file = new SourceFile(name, text)
      const spans = spansFound(file, find, limit + 1 - matches.length)
      const lines = spans.length > 0 ? quotable(file) : []
      matches.push(...spans.map((span) => matchOf(span, lines[file.lineAt(span.start) - 1], find)))
    } catch {
      unsearched++
    }
    if (matches.length > limit) return { matches: matches.slice(0, limit), isCut: true, unsearched }
  }
  return { matches, isCut: false, unsearched }
}
