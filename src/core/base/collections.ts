export function append<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key)
  if (group) group.push(value)
  else groups.set(key, [value])
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) append(groups, keyOf(item), item)
  return groups
}

/** The first item for each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>()
  for (const item of items) cached(firsts, keyOf(item), () => item)
  return [...firsts.values()]
}

/** Each item once, where it last occurs. */
export function lastOfEach<Item>(items: Item[]): Item[] {
  return [...new Set(items.toReversed())].toReversed()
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
