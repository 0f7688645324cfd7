import { baseNameOf } from '../base/paths'
import { isOverride, isVariables } from '../config/module-files'
import type { SourceEdit } from '../edits/compare'
import { textOf, type Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { MASK, type Secrets } from '../secrets/secrets'
import { firstLineOf } from './reason'

/** A longer title quotes less, or nothing. Its key is never cut. */
export const MAX_TITLE = 100
const MAX_QUOTED = 40
const BRIEFLY_QUOTED = 22
const CONTEXT = 12
/** A longer stretch is cited by its opening line. */
const MAX_CITED_LINES = 7
const MAX_OLD_LINES = 12
const ENTRY = /^(?:"[^"]*"\s*[=:]|(?:[\w-]+|<<)\s*(?:=|:\s))\s*(.*)/

const isTable = (path: string): boolean => /\.csv$/i.test(path)

export interface EditWords {
  title: string
  before: string | undefined
  after: string | undefined
  oldLines: string[]
}

export function citedPart(span: Span): Span {
  return span.file.lineAt(span.end) - span.file.lineAt(span.start) < MAX_CITED_LINES ? span : firstLineOf(span)
}

const learned = new WeakSet<RootModel>()

/** An old secret is as secret as a new one. */
export function withSecretsOf(today: RootModel, old: RootModel): RootModel {
  if (!learned.has(old)) old.inheritSecrets(today.knownSecrets)
  learned.add(old)
  return old
}

/** So is whatever once stood in the place of one of today's secrets. */
function oldSecretsOf(today: RootModel, { old, span, oldSpan }: SourceEdit): Secrets {
  withSecretsOf(today, old)
  if (span && oldSpan && today.secrets.maskSpan(span) !== textOf(span)) old.secrets.addSpan(oldSpan)
  return old.secrets
}

/** Cuts two texts down to the stretch in which they first differ. */
function shortened(before: string | undefined, after: string | undefined, most = MAX_QUOTED): (string | undefined)[] {
  const [was, is] = [before, after].map((text) => text?.trim().replace(/\s+/g, ' '))
  let shared = 0
  while (was && is && shared < was.length && was[shared] === is[shared]) shared++
  const isLong = Math.max(was?.length ?? 0, is?.length ?? 0) > most
  const wordStart = (was?.lastIndexOf(' ', shared - CONTEXT / 2) ?? -1) + 1
  const from = isLong && shared > most - CONTEXT ? Math.max(wordStart, shared - CONTEXT) : 0
  return [was, is].map((text) => text && `${from ? '…' : ''}${text.slice(from, from + most)}${text.length > from + most ? '…' : ''}`)
}

function nameOf({ key, path, span, oldSpan, holder }: SourceEdit): string {
  const place = span ?? oldSpan
  if (/^(moved|removed|import)$/.test(key)) return `${key === 'import' ? 'An' : 'A'} ${key} block`
  if (key.startsWith('[')) return baseNameOf(path) + key
  // In a variables file, `default` and `type` are keys of the value.
  if (key && (holder.kind !== 'declaration' || isVariables(path))) return key
  if (key)
    return key.replace(/^(var\.[^.[]+)\.default\b/, 'the default of $1').replace(/^(var\.[^.[]+)\.type\.(.+)/, '$2 in the type of $1')
  return `${baseNameOf(path)}${place ? ` line ${place.file.lineAt(place.start)}` : ''}`
}

/** The address in a `moved`, `removed` or `import` block, in either syntax. */
function targetIn(block: string, name: 'from' | 'to'): string | undefined {
  const [, native, json] = new RegExp(`\\b${name}\\s*=\\s*([^\\s}]+)|"${name}"\\s*:\\s*"((?:[^"\\\\]|\\\\.)*)"`).exec(block) ?? []
  return native ?? json?.replaceAll('\\"', '"')
}

/** A table's columns come, go and are renamed in its first row. */
function isColumn({ key, path, span, oldSpan }: SourceEdit): boolean {
  const place = span ?? oldSpan
  return isTable(path) && key !== '' && place !== undefined && !place.file.text.slice(0, place.start).trimStart().includes('\n')
}

function titleOf(edit: SourceEdit, before: string | undefined, after: string | undefined, most: number): string {
  const { kind, key, path, holder, span, oldSpan, gap } = edit
  const [name, fileName] = [nameOf(edit), baseNameOf(path)]
  const [was, is] = shortened(before, after, most)
  if (kind === 'added' || kind === 'removed') {
    const [whole = '', short = ''] = kind === 'added' ? [after, is] : [before, was]
    const isFile = holder.kind === 'data' && (kind === 'added' ? edit.old.source.read(path) === undefined : !gap)
    const isOneLine = !whole.trim().includes('\n')
    const value = isOneLine ? ENTRY.exec(whole.trim())?.[1] : undefined
    const isElement = isOneLine && value === undefined && !/\{.*\}$/.test(whole.trim().replace(/^\{.*/, ''))
    const verb = kind === 'added' ? 'gains' : 'loses'
    const target = /^(moved|removed|import)$/.test(key) ? targetIn(whole, key === 'removed' ? 'from' : 'to') : undefined
    if (target) return `${name} for ${target} is ${kind}`
    if (holder.kind === 'declaration' && holder.keys.includes(key) && isOverride(path)) return `An override of ${key} is ${kind}`
    if (isFile) return `${path} is ${kind}`
    if (isTable(path)) return `${fileName} ${verb} the ${isColumn(edit) ? 'column' : 'row'} ${short}`
    if (/^\s*- /.test(whole)) return `${name} ${verb} ${shortened(whole.trim().slice(2).split('\n')[0], undefined, most)[0]}`
    if (isVariables(path) && kind === 'removed' && /^var\.[^.[]+$/.test(key))
      return `${key} is no longer set in ${fileName}${value && value !== MASK ? `; it was ${shortened(value, undefined, most)[0]}` : ''}`
    if (!key) return `${fileName} ${verb} ${isOneLine ? 'the line' : 'lines from'} ${short}`
    const opening = /^\s*\{\s*\n\s*([^\n]*[^\s,{[(]),?\s*\n\s*[^\s}]/.exec(whole)?.[1]
    if (opening) return `${name} ${verb} { ${shortened(opening, undefined, most)[0]}, … }`
    if (isElement || edit.shifts || /^\s*\{/.test(whole)) return `${name} ${verb} ${short}`
    if (!value || value === MASK) return `${name} is ${kind}`
    return `${name} is ${kind}${kind === 'added' ? ', as' : '; it was'} ${shortened(value, undefined, most)[0]}`
  }
  if (kind === 'renamed') {
    if (holder.kind === 'data' && oldSpan && oldSpan.file.name !== path) return `${oldSpan.file.name} is renamed to ${path}`
    if (holder.kind === 'data' && name === is) return `${fileName} has its ${isColumn(edit) ? 'column' : 'key'} ${was} renamed to ${is}`
    const former = holder.kind === 'declaration' && holder.keys.at(-1) === key ? holder.keys[0] : undefined
    return former && former !== key
      ? `${former} is renamed to ${key}`
      : `${name.replace(/\.[^.[]*$/, (last) => (last === `.${is}` ? '' : last))} has its key ${was} renamed to ${is}`
  }
  if (kind === 'reordered' && holder.kind === 'data' && !key)
    return `The ${isTable(path) ? 'rows' : 'entries'} of ${fileName} are reordered`
  if (kind === 'reordered') return `${name} is reordered${after?.includes('\n') ? '' : `, to ${is}`}`
  if (span && oldSpan && holder.kind === 'declaration' && span.file.text[span.end] === '(') return `${name} calls ${is} in place of ${was}`
  const call = /^(module\.[^.]+)\.(?:version|source)$/.exec(key)?.[1]
  const [oldRelease, release] = [before, after].map((text) => (key.endsWith('.version') ? text : /[?&]ref=([^&"]+)/.exec(text ?? '')?.[1]))
  if (call && oldRelease && release && oldRelease !== release) return `${call} moves from version ${oldRelease} to ${release}`
  const isSpacing = span && oldSpan && textOf(span).replace(/\s/g, '') === textOf(oldSpan).replace(/\s/g, '')
  if (isSpacing && holder.kind === 'data')
    return span.file.text.includes('\r\n') === oldSpan.file.text.includes('\r\n')
      ? `${name} changes in white space`
      : `${path} changes its line ends`
  const quote = (text: string | undefined): string =>
    text === '' && key !== '' ? 'nothing' : key === '' || /^[^"'[({].* /.test(text ?? '') ? `‘${text}’` : String(text)
  return was === is ? `${name} changes` : `${name} changes from ${quote(was)} to ${quote(is)}`
}

function shortTitleOf(edit: SourceEdit, before: string | undefined, after: string | undefined): string {
  const [full, brief] = [titleOf(edit, before, after, MAX_QUOTED), titleOf(edit, before, after, BRIEFLY_QUOTED)]
  const bare = edit.kind === 'changed' ? `${nameOf(edit)} changes` : brief
  return [full, brief].find(({ length }) => length <= MAX_TITLE) ?? bare
}

/** The keys of a sensitive collection are secret too, so a key is told only as far as the masked file shows it. */
function openKey({ key, span, oldSpan, holder }: SourceEdit, secrets: Secrets): string {
  const { file, start = 0 } = span ?? oldSpan ?? {}
  if (!file || !secrets.maskSpan(file.line(file.lineAt(start))).includes(MASK)) return key
  const open = secrets.maskSpan({ file, start: 0, end: file.text.length })
  const steps = key.match(/\.?[^.[]+|\[(?:"(?:[^"\\]|\\.)*"|\d+)\]/g) ?? []
  const named = holder.kind === 'declaration' ? 2 : 0
  const hidden = steps.findIndex(
    (step, index) => index >= named && !/^\[\d+\]$/.test(step) && !open.includes(step.replace(/^\.|^\["|"\]$/g, '')),
  )
  return hidden < 0 ? key : steps.slice(0, hidden).join('')
}

/** How an edit reads, masked. Ask only once the plan's secrets are all known. */
export function wordsOf(today: RootModel, edit: SourceEdit): EditWords {
  const { span, oldSpan } = edit
  const oldSecrets = oldSecretsOf(today, edit)
  const oldText = oldSpan && today.secrets.mask(oldSecrets.maskSpan(oldSpan))
  const newText = span && today.secrets.maskSpan(span)
  const [before, after] = shortened(oldText, newText)
  const [first, last] = oldSpan
    ? [oldSpan.file.lineAt(oldSpan.start), oldSpan.file.lineAt(Math.max(oldSpan.start, oldSpan.end - 1))]
    : [1, 0]
  const lines = oldSpan
    ? Array.from({ length: Math.min(last - first + 1, MAX_OLD_LINES) }, (_, index) => oldSpan.file.line(first + index))
    : []
  const shown = { ...edit, key: openKey(edit, span ? today.secrets : oldSecrets) }
  // With its key left out, the edit would read as if the whole collection came or went.
  const isOfEntry = shown.key !== edit.key && shown.key !== '' && (edit.kind === 'added' || edit.kind === 'removed')
  const title = isOfEntry
    ? `${nameOf(shown)} ${edit.kind === 'added' ? 'gains' : 'loses'} a sensitive entry`
    : shortTitleOf(shown, oldText, newText)
  return {
    title: today.secrets.mask(oldSecrets.mask(title)),
    before,
    after,
    oldLines: lines.map((line) => today.secrets.mask(oldSecrets.maskSpan(line))),
  }
}
