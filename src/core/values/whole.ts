import { isNumeric, numeralOf } from '../base/numbers'
import { keySuffix } from '../config/address'
import { entriesOf, itemsOf, type Scalar, type Value } from '../eval/value'
import { isIdentifier } from '../hcl/scanner'
import type { ValuePath, ValueStatus } from '../results/value'
import type { ValueScope } from './scope'

/** A part of a value that is not given. */
export interface Withheld {
  path: ValuePath
  status: ValueStatus
  reason: string
}

export const PLACEHOLDERS: Record<Exclude<ValueStatus, 'known'>, string> = {
  'after-apply': '(known after apply)',
  'needs-plan': '(needs a plan)',
  uncomputable: '(cannot be computed)',
  fails: '(error)',
  sensitive: '(sensitive)',
}

export function spelled(scalar: Scalar): { json: string; hcl: string } {
  if (typeof scalar === 'string') return { json: JSON.stringify(scalar), hcl: keySuffix(scalar).slice(1, -1) }
  const hcl = isNumeric(scalar) ? numeralOf(scalar) : String(scalar)
  // JSON has no infinity.
  return { json: /inf/i.test(hcl) ? JSON.stringify(hcl) : hcl, hcl }
}

/**
 * All of a value that may be shown. As in plan JSON, a withheld entry is missing from `json`, and a withheld element is `null`.
 * `toPaste` makes each of them `null`, so that the HCL is valid, and indents the JSON.
 */
export function wholeValue(
  scope: ValueScope,
  whole: Value,
  { toPaste = false, mayHide: isSuspect = true } = {},
): { json: string; hcl: string; status: ValueStatus; withheld: Withheld[] } {
  const withheld: Withheld[] = []

  function write(value: Value, path: ValuePath, outerHides: boolean): { json?: string; hcl: string } {
    const mayHide = outerHides && scope.model.hides(value)
    const { status, reason = '' } = scope.statusOf(value, mayHide)
    if (status !== 'known') {
      withheld.push({ path, status, reason })
      return toPaste ? { json: 'null', hcl: `null /* ${PLACEHOLDERS[status].slice(1, -1)} */` } : { hcl: PLACEHOLDERS[status] }
    }
    if (value.type === 'scalar') return spelled(value.scalar)
    const margin = '  '.repeat(path.length)
    const block = (open: string, lines: string[], close: string): string =>
      lines.length === 0 ? open + close : `${open}\n${lines.map((line) => `${margin}  ${line}\n`).join('')}${margin}${close}`
    const jsonOf = (open: string, members: string[], close: string): string =>
      toPaste
        ? block(
            open,
            members.map((member, index) => (index < members.length - 1 ? `${member},` : member)),
            close,
          )
        : open + members.join() + close
    if (value.type !== 'map') {
      const items = itemsOf(value).map((item, index) => write(item, [...path, index], mayHide))
      const lines = items.map(({ hcl }) => `${hcl},`)
      return {
        json: jsonOf(
          '[',
          items.map(({ json }) => json ?? 'null'),
          ']',
        ),
        hcl: block('[', lines, ']'),
      }
    }
    const entries = entriesOf(value).map(([key, entry]) => ({ key, ...write(entry, [...path, key], mayHide) }))
    const members = entries.flatMap(({ key, json }) => (json === undefined ? [] : `${JSON.stringify(key)}:${toPaste ? ' ' : ''}${json}`))
    const lines = entries.map(({ key, hcl }) => `${isIdentifier(key) && key !== 'for' ? key : spelled(key).hcl} = ${hcl}`)
    return { json: jsonOf('{', members, '}'), hcl: block('{', lines, '}') }
  }

  const { json, hcl } = write(whole, [], isSuspect)
  return { json: json ?? 'null', hcl, status: (json === undefined && withheld[0]?.status) || 'known', withheld }
}
