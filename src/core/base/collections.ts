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

export function cached<Key, Value>(
  cache: Pick<Map<Key, Value>, 'has' | 'get'> & { set(key: Key, value: Value): unknown },
  key: Key,
  compute: () => Value,
): Value {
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

/** Can be walked many times, while `items` is walked once, and no further than is asked. */
export function replayable<Item>(items: Iterator<Item>): Iterable<Item> {
  const seen: IteratorResult<Item>[] = []
  return {
    [Symbol.iterator]() {
      let index = 0
      return { next: () => (seen[index++] ??= items.next()) }
    },
  }
}
