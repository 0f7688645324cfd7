export const FORMAT_VERSION = 1

function convert(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(convert)
  return typeof value === 'object' && value !== null ? snakeCased(value) : value
}

/** Respells keys as Terraform's own JSON does. Results never use a user's text as a key, so none is harmed. */
export function snakeCased(document: object): object {
  const respelled: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(document)) {
    respelled[key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)] = key === 'ranges' ? value : convert(value)
  }
  return respelled
}
