import { ACTION_SYMBOLS, predicateOf, type Action, type Foreseen } from '../../base/actions'
import { counted } from '../../base/words'
import type { ShownValue, ValueAnswer, ValueHint } from '../../results/value'
import type { PlannedBlock } from '../../view/types'

export const ACTION_WORDS: Record<Action, string> = {
  create: 'created',
  update: 'updated',
  replace: 'replaced',
  delete: 'destroyed',
  read: 'read during apply',
  forget: 'forgotten',
}

/** Such as `replaced`, or in a prediction `would be replaced` or `replaced, as planned`. */
export function wordsOf(action: Action, foreseen?: Foreseen): string {
  if (!foreseen) return ACTION_WORDS[action]
  return foreseen.isPlanned ? `${ACTION_WORDS[action]}, as planned` : predicateOf(action, foreseen)
}

export function lensTitleOf({ action, count, foreseen }: PlannedBlock): string {
  return `${ACTION_SYMBOLS[action]} ${count > 1 ? `${count} ` : ''}${wordsOf(action, foreseen)} · why?`
}

/** Without the arrow, a value would read as more code. */
export const hintLabelOf = ({ kind, text }: ValueHint): string => (kind === 'value' ? `⇒ ${text}` : text)

export const BASIS_WORDS: Record<ValueAnswer['basis'], string> = {
  source: 'from the source',
  plan: 'from the source and the plan',
  'stale-plan': 'from the source and a stale plan',
}

export const instancesOf = ({ total, more }: ValueAnswer): string => `${more ? 'at least ' : ''}${counted(total, 'instance')}`

/** `list of 3`, `string`, or nothing for a value that is not known. */
export function shapeOf({ type, size }: ShownValue): string {
  return size === undefined ? (type ?? '') : `${type} of ${size.toLocaleString('en-US')}`
}
