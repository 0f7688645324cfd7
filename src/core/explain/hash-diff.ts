import { sourcesOf } from '../eval/sources'
import { traceOf, type Value } from '../eval/value'
import { SourceFile } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { ValueDiff } from '../results/value-diff'
import { textBehind, valueDiff } from './value-diff'

/** A value, and the version of the source that gave it. */
type Given = [value: Value, model: RootModel]

/** The hash of a file with one secret line is no secret, but the text behind it is. */
function showableText([value, model]: Given): string | undefined {
  const text = textBehind(value)
  if (text === undefined || model.hides(value) || model.secrets.taints(text)) return undefined
  const readsSecret = sourcesOf(traceOf(value), false).some(({ source }) => {
    const file = source.kind === 'file' && new SourceFile(source.path, model.source.read(source.path) ?? '')
    return file && model.secrets.hides({ file, start: 0, end: file.text.length })
  })
  return readsSecret ? undefined : text
}

/** How the texts behind two hashes differ. */
export function hashDiff(old: Given, now: Given): ValueDiff | undefined {
  const [before, after] = [showableText(old), showableText(now)]
  const diff = before !== undefined && after !== undefined ? valueDiff(before, after, now[1].secrets) : undefined
  return diff && { ...diff, note: ['the text that is hashed', diff.note].filter(Boolean).join('; ') }
}
