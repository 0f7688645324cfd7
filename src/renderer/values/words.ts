import { counted } from '../../core/base/words'
import type { ShownValue, ValueAnswer, ValuePath } from '../../core/results/value'
import type { WorkspaceState } from '../../shared/api'

export const BASIS_WORDS: Record<ValueAnswer['basis'], string> = {
  source: 'from the source',
  plan: 'from the source and the plan',
  'stale-plan': 'from the source and a stale plan',
}

/** A value changes with the text and with the plan. */
export const valuesRevision = ({ revision, plan }: WorkspaceState): string => `${revision} ${plan?.id}`

export const instancesOf = ({ total, more }: ValueAnswer): string => `${more ? 'at least ' : ''}${counted(total, 'instance')}`

/** `list of 3`, `string`, or nothing for a value that is not known. */
export function shapeOf({ type, size }: ShownValue): string {
  return size === undefined ? (type ?? '') : `${type} of ${size.toLocaleString('en-US')}`
}

const isName = (key: string): boolean => /^[A-Za-z_][\w-]*$/.test(key)

/** As it would follow an expression: `.tags["a b"][0]`. */
export function pathText(path: ValuePath): string {
  return path.map((key) => (typeof key === 'string' && isName(key) ? `.${key}` : `[${JSON.stringify(key)}]`)).join('')
}

export function keyText(key: string | number): string {
  if (typeof key === 'number') return `[${key}]`
  return isName(key) ? key : JSON.stringify(key)
}
