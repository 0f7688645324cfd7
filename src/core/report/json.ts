import { cached } from '../base/collections'

export const FORMAT_VERSION = 1

/** These make up most of a large answer, and hold no key that needs respelling. */
const ALREADY_SPELLED = new Set(['ranges', 'steps'])
const spellings = new Map<string, string>()

function convert(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(convert)
  return typeof value === 'object' && value !== null ? snakeCased(value) : value
}

/** Respells keys as Terraform's own JSON does. Results never use a user's text as a key, so none is harmed. */
export function snakeCased(document: object): object {
  const respelled: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(document)) {
    const spelling = cached(spellings, key, () => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`))
    respelled[spelling] = ALREADY_SPELLED.has(key) ? value : convert(value)
  }
  return respelled
}
