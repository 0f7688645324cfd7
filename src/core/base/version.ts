export type Flavour = 'terraform' | 'tofu'

/** Compares major and minor. A version that is not known counts as recent. */
export function atLeast(version: string | undefined, least: string): boolean {
  const rank = (text: string): number => {
    const [major = 0, minor = 0] = text.split('.').map((part) => Number.parseInt(part, 10))
    return major * 1000 + minor
  }
  return !version || rank(version) >= rank(least)
}
