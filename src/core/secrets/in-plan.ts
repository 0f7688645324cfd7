import { childOf, type Json, type Mask } from '../base/json'
import { isNumeric, numeralOf } from '../base/numbers'
import type { Plan } from '../plan/types'
import type { Secrets } from './secrets'

export function collectSecrets(secrets: Secrets, value: Json | undefined, mask: Mask): void {
  if (!mask || value === null || value === undefined) return
  if (typeof value === 'object')
    for (const [key, child] of Object.entries(value)) collectSecrets(secrets, child, mask === true || childOf(mask, key))
  else if (mask === true && typeof value === 'string') secrets.addText(value)
  // A small number would mask every count and port that happens to equal it.
  else if (mask === true && isNumeric(value) && numeralOf(value).length > 5) secrets.addText(numeralOf(value))
}

/** A plan holds sensitive values in clear text, and marks them only in masks beside the values. */
export function collectPlanSecrets(secrets: Secrets, plan: Plan): void {
  for (const change of [...plan.changes, ...plan.drift, ...plan.outputs.values()]) {
    collectSecrets(secrets, change.before, change.beforeSensitive)
    collectSecrets(secrets, change.after, change.afterSensitive)
  }
  for (const { values, sensitive } of plan.priorState.values()) collectSecrets(secrets, values, sensitive)
  for (const name of plan.sensitiveVariables) collectSecrets(secrets, plan.variables.get(name), true)
}

/** Every address and unmarked value in a plan, as one text to search. */
export function openTextOf(plan: Plan): string {
  const texts = new Set<string>()
  const collect = (value: Json | undefined, mask: Mask): void => {
    if (mask === true || value === null || value === undefined) return
    if (typeof value !== 'object') texts.add(isNumeric(value) ? numeralOf(value) : String(value))
    else
      for (const [key, child] of Object.entries(value)) {
        if (!Array.isArray(value)) texts.add(key)
        collect(child, childOf(mask, key))
      }
  }
  for (const { address, key, after, afterSensitive } of plan.changes) {
    texts.add(address)
    // Its output is a copy of its input, without the mark.
    const isCopier = key.startsWith('terraform_data.') && typeof afterSensitive === 'object'
    collect(after, isCopier ? Object.assign({}, afterSensitive, { output: true }) : afterSensitive)
  }
  for (const { key, values, sensitive } of plan.priorState.values()) if (key.startsWith('data.')) collect(values, sensitive)
  for (const { after, afterSensitive } of plan.outputs.values()) collect(after, afterSensitive)
  return [...texts].join('\0')
}
