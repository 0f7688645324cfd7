import type { ValuePath } from '../../core/results/value'
import type { WorkspaceState } from '../../shared/api'

/** A value changes with the text and with the plan. */
export const valuesRevision = ({ revision, plan }: WorkspaceState): string => `${revision} ${plan?.id}`

const isName = (key: string): boolean => /^[A-Za-z_][\w-]*$/.test(key)

/** As it would follow an expression: `.tags["a b"][0]`. */
export function pathText(path: ValuePath): string {
  return path.map((key) => (typeof key === 'string' && isName(key) ? `.${key}` : `[${JSON.stringify(key)}]`)).join('')
}

export function keyText(key: string | number): string {
  if (typeof key === 'number') return `[${key}]`
  return isName(key) ? key : JSON.stringify(key)
}
