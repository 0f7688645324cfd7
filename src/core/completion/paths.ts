import { isAbsolutePath, joinPath } from '../base/paths'
import { unlessUnreadable } from '../eval/data-files'
import { escapeString, type Candidate, type Offer } from './offer'
import { calleeOf, type Place } from './place'

const READS_FILE = /^(file(base64(sha256|sha512)?|exists|md5|sha1|sha256|sha512)?|templatefile)$/

/** For a string that names a file, a folder to search or a local module. `written` is its text up to the cursor. */
export function pathOffer(place: Place, written: string): Offer | undefined {
  const { model, module, frames, steps, argument, inner } = place
  const call = frames.at(-2)
  const callee = call?.commas === 0 && call.tokens.length === 0 ? calleeOf(place, call) : undefined
  const isSource = steps.length === 1 && steps[0]?.type === 'module' && argument === 'source' && inner.length === 1
  if (!isSource && callee !== 'fileset' && !READS_FILE.test(callee ?? '')) return undefined

  const [, anchor, path = ''] = /^(?:\$\{\s*path\.(module|root|cwd)\s*\}\/)?([^]*)$/.exec(written)!
  if (/[$%]\{/.test(path) || isAbsolutePath(path)) return undefined
  const folder = (name: string): Candidate => ({ label: `${name}/`, kind: 'folder', text: `${escapeString(name)}/`, continues: true })
  const cut = path.lastIndexOf('/') + 1
  const typed = path.slice(cut)
  // Any other source is an address in a registry, or a URL.
  if (isSource && !/^\.\.?\//.test(path)) return cut === 0 ? { candidates: [folder('.'), folder('..')], typed, isOpen: true } : undefined

  // A function reads from the working directory, whichever module calls it.
  const base = (isSource || anchor === 'module' ? module : model.configuration.root).definition?.dir ?? '.'
  const dir = joinPath(base, path.slice(0, cut))
  const listed = (list: () => string[] | undefined): string[] =>
    (unlessUnreadable(list) ?? []).filter((name) => !name.startsWith('.') || typed.startsWith('.')).toSorted()
  const files = isSource || callee === 'fileset' ? [] : listed(() => model.source.list(dir))
  const start: Candidate[] =
    isSource || anchor || cut > 0 ? [] : [{ label: '${path.module}/', kind: 'folder', text: '${path.module}/', continues: true }]
  return {
    candidates: [
      ...start,
      ...listed(() => model.source.folders(dir)).map(folder),
      ...files.map((name): Candidate => ({ label: name, kind: 'file', text: escapeString(name) })),
    ],
    typed,
    after: /^[\p{ID_Continue}.-]*/u.exec(place.file.text.slice(place.offset))![0].length,
    isOpen: true,
  }
}
