import { cached } from '../base/collections'
import type { Stretch } from './in-data'

/** A shorter secret is masked only where it is a whole value, or it would blank out ordinary words. */
const SHORTEST_SOUGHT = 4

/** Finds any of many texts, in the forms in which source and messages hold them. */
export class TextNet {
  readonly #sought = new Set<string>()
  /** The lengths of the sought texts, by how they begin. Thousands can begin alike, but few differ in length. */
  readonly #lengths = new Map<string, Set<number>>()

  add(secret: string): void {
    // In source, a secret can be spread over the lines of a heredoc.
    for (const form of [...escapedForms(secret), ...secret.split('\n').map((line) => line.trim())]) {
      if (form.length < SHORTEST_SOUGHT) continue
      this.#sought.add(form)
      cached(this.#lengths, form.slice(0, SHORTEST_SOUGHT), () => new Set<number>()).add(form.length)
    }
  }

  find(text: string): Stretch[] {
    const found: Stretch[] = []
    for (let at = 0; this.#sought.size > 0 && at + SHORTEST_SOUGHT <= text.length; at++) {
      for (const length of this.#lengths.get(text.slice(at, at + SHORTEST_SOUGHT)) ?? [])
        if (at + length <= text.length && this.#sought.has(text.slice(at, at + length))) found.push([at, at + length])
    }
    return found
  }
}

/** As JSON, as Go's JSON, which also escapes markup, and as HCL; and each again, as when an error quotes a JSON document. */
function escapedForms(secret: string): Set<string> {
  if (/^[\w .:/@+=-]*$/.test(secret)) return new Set([secret])
  const escapes = (text: string): string[] => {
    const json = JSON.stringify(text).slice(1, -1)
    const inGo = json.replace(/[<>&\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
    return [text, json, inGo, json.replace(/([$%])\{/g, '$1$1{')]
  }
  return new Set(escapes(secret).flatMap(escapes))
}
