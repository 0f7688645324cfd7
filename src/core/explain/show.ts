import type { Json, Path } from '../base/json'
import { isNumeric, numeralOf } from '../base/numbers'
import { keySuffix } from '../config/address'
import type { ValueDiff } from '../results/value-diff'
import { MASK, type Secrets } from '../secrets/secrets'
import { isDocument, valueDiff } from './value-diff'

const MAX_SHOWN = 72
const CONTEXT = 16

export function showPath(path: Path): string {
  const stepOf = (key: string | number, index: number): string =>
    typeof key === 'string' && /^[\p{L}_][\p{L}\p{N}_-]*$/u.test(key) ? (index ? `.${key}` : key) : keySuffix(key)
  return path.map(stepOf).join('') || 'its value'
}

function hclOf(json: Json, secrets: Secrets): string {
  if (typeof json === 'string') return secrets.taints(json) ? MASK : JSON.stringify(json)
  if (isNumeric(json)) return secrets.taints(numeralOf(json)) ? MASK : numeralOf(json)
  if (typeof json !== 'object' || json === null) return String(json)
  if (Array.isArray(json)) return `[${json.map((item) => hclOf(item, secrets)).join(', ')}]`
  const entries = Object.entries(json).filter(([, entry]) => entry !== null)
  return entries.length === 0 ? '{}' : `{ ${entries.map(([key, entry]) => `${secrets.mask(key)} = ${hclOf(entry, secrets)}`).join(', ')} }`
}

export interface Shown {
  before?: string
  after?: string
  /** Set where the values are too long or too escaped for a sentence. Put it on the step that says they change. */
  diff?: ValueDiff
}

/** Two values as HCL text. Long ones are cut down to the stretch in which they first differ, and have a diff. */
export function showPair(before: Json | undefined, after: Json | undefined, sensitive: boolean, secrets: Secrets): Shown {
  const [was, is] = [before, after].map((json) => (json == null ? undefined : sensitive ? MASK : hclOf(json, secrets)))
  let shared = 0
  while (was && is && shared < was.length && was[shared] === is[shared]) shared++
  const from = shared > MAX_SHOWN - CONTEXT ? shared - CONTEXT : 0
  const cut = (text: string | undefined): string | undefined =>
    text && `${from ? '…' : ''}${text.slice(from, from + MAX_SHOWN)}${text.length > from + MAX_SHOWN ? '…' : ''}`
  const isUnwieldy = (json: Json | undefined, text = ''): boolean =>
    text.length > MAX_SHOWN || (typeof json === 'string' && isDocument(json))
  // With no new value there is no diff, as it may be unknown rather than removed.
  const diff = !sensitive && after != null && (isUnwieldy(before, was) || isUnwieldy(after, is)) && valueDiff(before, after, secrets)
  return { before: cut(was), after: cut(is), ...(diff && { diff }) }
}

/** `is added`, `changes from 1 to 2`, … */
export function showTransition({ before, after, diff }: Shown): string {
  if (before === undefined) return after === undefined || after === MASK || diff ? 'is added' : `is added, as ${after}`
  if (after === undefined) return 'is removed'
  return before === after || diff ? 'changes' : `changes from ${before} to ${after}`
}
