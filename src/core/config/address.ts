import { cached } from '../base/collections'
import type { Key } from '../base/json'
import { parseLoneExpression } from '../hcl/parse'
import { traversalOf, type Traversal } from '../hcl/traversal'

const INSTANCE_KEY = /\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g

/** `module.a["k"].t.n[0]` becomes `module.a.t.n`. A provider's address is left alone. */
export function blockAddressOf(instance: string): string {
  return instance.replace(INSTANCE_KEY, (key, at: number) =>
    /(^|\.)provider$/.test(instance.slice(0, at)) && key.includes('/') ? key : '',
  )
}

/** Each key in an instance's address, with its brackets. */
export function keySuffixesOf(instance: string): string[] {
  return instance.match(INSTANCE_KEY) ?? []
}

export function keySuffix(key: Key | undefined): string {
  if (key === undefined) return ''
  return typeof key === 'number' ? `[${key}]` : `[${JSON.stringify(key).replace(/([$%])\{/g, '$1$1{')}]`
}

/** Spells a traversal as Terraform prints addresses. */
export function spell({ root, steps }: Pick<Traversal, 'root' | 'steps'>): string {
  return root + steps.map(({ key, indexed }) => (indexed ? keySuffix(key) : `.${key}`)).join('')
}

/** An address, and each part of it that ends before a dot or a key, longest first. */
export function beginningsOf(address: string): string[] {
  return [address, ...Array.from(address.matchAll(/[.[]/g), ({ index }) => address.slice(0, index)).toReversed()]
}

/** The calls in a module instance's address, outermost first. */
export function callsIn(address: string): { name: string; key: Key | undefined }[] {
  const expression = parseLoneExpression(address)
  const calls: { name: string; key: Key | undefined }[] = []
  let expectsName = true
  for (const { key, indexed } of (expression && traversalOf(expression)?.steps) ?? []) {
    const last = calls.at(-1)
    if (indexed && last) last.key = key
    else {
      if (expectsName) calls.push({ name: String(key), key: undefined })
      expectsName = !expectsName
    }
  }
  return calls
}

/** The keys that each module call has among some module instances. A call's address includes the keys of those around it. */
export function keysByCall(modules: string[]): Map<string, Set<Key | undefined>> {
  const keys = new Map<string, Set<Key | undefined>>()
  for (const module of new Set(modules)) {
    let prefix = ''
    for (const { name, key } of callsIn(module)) {
      cached(keys, `${prefix}module.${name}`, () => new Set<Key | undefined>()).add(key)
      prefix += `module.${name}${keySuffix(key)}.`
    }
  }
  return keys
}

/** The first module call of a longer address, with its key and the dot after it. It captures the call's name. */
export const LEADING_CALL = /^module\.([^.[]+)(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\./
