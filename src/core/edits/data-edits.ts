import { readCsv, readJson, readYaml } from '../data/read'
import type { SourceFile, Span } from '../hcl/source'
import { lineEdits } from './data/line-edits'
import { tableEdits } from './data/table-edits'
import { treeEdits } from './data/tree-edits'
import type { TextEdit } from './site'

/** The edits between two versions of a file that a function reads. A version is `undefined` when the file is not there. */
export function dataEdits(old: SourceFile | undefined, now: SourceFile | undefined): TextEdit[] {
  if (old?.text === now?.text) return []
  if (!old || !now) {
    const texts = { key: '', undone: () => old?.text, applied: () => now?.text }
    return [now ? { kind: 'added', span: whole(now), ...texts } : { kind: 'removed', oldSpan: old && whole(old), ...texts }]
  }
  const edits = syntaxEdits(old, now)
  if (!edits) return lineEdits(old, now)
  return edits.length > 0 ? edits : lineEdits(old, now).map((edit) => ({ ...edit, isLayout: true }))
}

const whole = (file: SourceFile): Span => ({ file, start: 0, end: file.text.length })

/** `undefined` unless both versions parse. */
function syntaxEdits(old: SourceFile, now: SourceFile): TextEdit[] | undefined {
  const extension = /\.(json|ya?ml|csv)$/i.exec(now.name)?.[1]?.toLowerCase()
  // A template's directives can parse as data, and mean something else.
  if (!extension || [old, now].some(({ text }) => /%\{~?\s*(if|for)\b/.test(text))) return undefined
  if (extension !== 'csv') return treeEdits(old, now, extension === 'json' ? readJson : readYaml)
  const [before, after] = [readCsv(old.text), readCsv(now.text)]
  return typeof before === 'string' || typeof after === 'string' ? undefined : tableEdits({ file: old, ...before }, { file: now, ...after })
}
