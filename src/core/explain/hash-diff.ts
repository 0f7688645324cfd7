import { sourcesOf } from '../eval/sources'
import { traceOf, type Value } from '../eval/value'
import { SourceFile } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { ValueDiff } from '../results/value-diff'
import type { Secrets } from '../secrets/secrets'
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

/** The texts behind two hashes, where both may be shown. */
export function hashedTexts(old: Given, now: Given): [string, string] | undefined {
  const [before, after] = [showableText(old), showableText(now)]
  return before !== undefined && after !== undefined ? [before, after] : undefined
}

export function hashDiff([before, after]: [string, string], secrets: Secrets): ValueDiff | undefined {
  const diff = valueDiff(before, after, secrets)
  return diff && { ...diff, note: ['the text that is hashed', diff.note].filter(Boolean).join('; ') }
}
