const MAX_LISTED_KEYS = 4
/** A name, and the instance key that may follow it. */
const SEGMENT = /([^.[]+)(?:\[("(?:[^"\\]|\\.)*"|\d+)\])?/g

/** The keys as a range or a short list, unless there are too many. */
function listKeys(keys: string[]): string | undefined {
  if (keys.includes('')) return undefined
  const sorted = keys.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  const [first, last] = [Number(sorted[0]), Number(sorted.at(-1))]
  if (keys.length > 1 && last - first === keys.length - 1) return `${first}..${last}`
  return keys.length <= MAX_LISTED_KEYS ? sorted.join(', ') : undefined
}

/** Names distinct instances of one block at once: `t.n[0..2]`, `module.m["a", "b"].t.n` or `t.n[*] ×40`. */
export function foldAddresses(addresses: string[]): string {
  if (addresses.length < 2) return addresses[0] ?? ''
  const segments: { name: string; keys: Set<string> }[] = []
  for (const address of addresses) {
    for (const [at, [, name = '', key = '']] of [...address.matchAll(SEGMENT)].entries()) {
      ;(segments[at] ??= { name, keys: new Set() }).keys.add(key)
    }
  }
  // Keys listed in two places claim every combination of them.
  const complete = segments.reduce((product, { keys }) => product * keys.size, 1) === addresses.length
  let counted = false
  const parts = segments.map(({ name, keys }) => {
    if (keys.size === 1 && keys.has('')) return name
    const listed = complete || keys.size === 1 ? listKeys([...keys]) : undefined
    counted ||= listed === undefined
    return `${name}[${listed ?? '*'}]`
  })
  return parts.join('.') + (counted ? ` ×${addresses.length}` : '')
}
