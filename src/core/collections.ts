export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) cached(groups, keyOf(item), () => []).push(item)
  return groups
}

/** The first item for each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>()
  for (const item of items) cached(firsts, keyOf(item), () => item)
  return [...firsts.values()]
}

export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, compute: () => Value): Value {
  if (!cache.has(key)) cache.set(key, compute())
  return cache.get(key) as Value
}

export function once<Value>(compute: () => Value): () => Value {
  let computed: { value: Value } | undefined
  return () => (computed ??= { value: compute() }).value
}

/** The items that pass, or all of them when none does. */
export function preferring<Item>(items: Item[], passes: (item: Item) => boolean): Item[] {
  const passed = items.filter(passes)
  return passed.length > 0 ? passed : items
}
