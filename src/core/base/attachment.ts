export interface Attachment<Key extends object, Value> {
  has(key: Key): boolean
  get(key: Key): Value | undefined
  set(key: Key, value: Value): void
}

/** Its subclasses add their private fields to the object that it is given. */
// oxlint-disable-next-line typescript/no-extraneous-class -- Only a constructor can return another `this`.
class Host {
  constructor(target: object) {
    return target
  }
}

/**
 * A `WeakMap` for thousands of short-lived keys, which holds each value in a private field of its key. A real one keeps its values through
 * young collections, so that they fill the old heap, and is rehashed as it grows.
 */
export function attachment<Key extends object, Value>(): Attachment<Key, Value> {
  return class Attached extends Host {
    #value: Value

    constructor(key: Key, value: Value) {
      super(key)
      this.#value = value
    }

    static has(key: Key): boolean {
      return #value in key
    }

    static get(key: Key): Value | undefined {
      return #value in key ? key.#value : undefined
    }

    static set(key: Key, value: Value): void {
      if (#value in key) key.#value = value
      // oxlint-disable-next-line no-new -- It adds the field to `key`.
      else new Attached(key, value)
    }
  }
}
