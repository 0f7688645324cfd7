import type { Key, Traversal } from '../hcl/traversal'

const INSTANCE_KEY = /\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g

/** `module.a["k"].t.n[0]` becomes `module.a.t.n`. A provider's address is left alone. */
export function blockAddressOf(instance: string): string {
  return instance.replace(INSTANCE_KEY, (key, at: number) =>
    /(^|\.)provider$/.test(instance.slice(0, at)) && key.includes('/') ? key : '',
  )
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
