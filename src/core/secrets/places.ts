import { cached, groupBy, uniqueBy } from '../base/collections'
import { childOf, type Json, type Mask } from '../base/json'
import type { Instance, Plan } from '../plan/types'
import type { RemoteSecrets } from './remote'

/** Attribute names and map keys. `null` stands for any element of a list or set. */
export type AttributePath = (string | null)[]

/** Where plans have shown sensitive values to be. It holds no value, so it may be stored. */
export interface SensitivePlaces {
  /** What a provider marks, by type, such as `t` or `data.t`. A type that no plan has shown is missing. */
  types: Record<string, AttributePath[]>
  /** What is marked in one block, by its address. */
  blocks: Record<string, AttributePath[]>
}

/** All that plans have revealed. Only `places` may leave memory. */
export interface KnownSecrets {
  places: SensitivePlaces
  /** Sensitive values in clear text. */
  texts: readonly string[]
  /** The literals that flow into something sensitive, and that a plan shows openly all the same. */
  open: readonly string[]
  /** What other roots declare sensitive, which no plan of this one shows. */
  remote?: readonly RemoteSecrets[] | undefined
}

export const NOTHING_KNOWN: KnownSecrets = { places: { types: {}, blocks: {} }, texts: [], open: [] }

/** These mark nothing of their own. */
export const BUILT_IN_TYPES = new Set(['terraform_data', 'data.terraform_remote_state'])

export const typeOfKey = (key: string): string => key.slice(0, key.lastIndexOf('.'))

export const pathsAt = (paths: Record<string, AttributePath[]>, name: string): AttributePath[] | undefined =>
  Object.hasOwn(paths, name) ? paths[name] : undefined

interface Sighting {
  instance: Instance
  values: Json
  mask: Mask
}

function markedPaths(mask: Mask, path: AttributePath = [], found: AttributePath[] = []): AttributePath[] {
  if (mask === true) found.push(path)
  else if (mask && typeof mask === 'object')
    for (const [key, child] of Object.entries(mask)) if (child) markedPaths(child, [...path, Array.isArray(mask) ? null : key], found)
  return found
}

/** Whether a value is there without a mark, which proves that its provider does not mark it. */
function isUnmarked(value: Json | undefined, mask: Mask, [step, ...rest]: AttributePath): boolean {
  if (mask === true || value === null || value === undefined) return false
  if (step === undefined) return true
  const keys = step === null ? Object.keys(typeof value === 'object' ? value : {}) : [step]
  return keys.some((key) => isUnmarked(childOf(value, key), childOf(mask, key), rest))
}

const distinct = (paths: AttributePath[]): AttributePath[] => uniqueBy(paths, (path) => JSON.stringify(path))

/** Adds what a plan shows. Only a plan that shows a place unmarked takes it away, so a partial plan forgets nothing. */
export function placesAfter(earlier: SensitivePlaces, plan: Plan): SensitivePlaces {
  const planned = new Set(plan.changes.map(({ address }) => address))
  const sightings: Sighting[] = [
    ...plan.changes.flatMap((instance) => [
      { instance, values: instance.before, mask: instance.beforeSensitive },
      { instance, values: instance.after, mask: instance.afterSensitive },
    ]),
    ...[...plan.priorState.values()]
      .filter(({ address }) => !planned.has(address))
      .map((instance) => ({ instance, values: instance.values, mask: instance.sensitive })),
  ]
  const [types, blocks] = [new Map(Object.entries(earlier.types)), new Map(Object.entries(earlier.blocks))]
  const markedByType = new Map<string, AttributePath[]>()
  const holdsIn = (seen: Sighting[]) => (path: AttributePath) => !seen.some(({ values, mask }) => isUnmarked(values, mask, path))
  for (const [block, seen] of groupBy(sightings, ({ instance }) => instance.block)) {
    const marked = distinct(seen.flatMap(({ mask }) => markedPaths(mask)))
    const kept = blocks.get(block) ?? []
    const paths = distinct([...marked, ...(plan.complete ? kept.filter(holdsIn(seen)) : kept)])
    if (paths.length > 0) blocks.set(block, paths)
    else blocks.delete(block)
    cached(markedByType, typeOfKey(seen[0]?.instance.key ?? ''), () => []).push(...marked)
  }
  for (const [type, seen] of groupBy(sightings, ({ instance }) => typeOfKey(instance.key)))
    if (!BUILT_IN_TYPES.has(type))
      types.set(type, distinct([...(types.get(type) ?? []), ...(markedByType.get(type) ?? [])]).filter(holdsIn(seen)))
  return { types: Object.fromEntries(types), blocks: Object.fromEntries(blocks) }
}
