/** Joins and normalises paths that use forward slashes. The empty result is `.`. */
export function joinPath(...parts: string[]): string {
  const segments: string[] = []
  for (const segment of parts.join('/').split(/[/\\]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop()
    else if (segment !== '' && segment !== '.') segments.push(segment)
  }
  return segments.join('/') || '.'
}

/** The way from directory `from` to `to`, both normalised. */
export function relativePath(from: string, to: string): string {
  const [here, there] = [from, to].map((path) => (path === '.' ? [] : path.split('/'))) as [string[], string[]]
  const differs = here.findIndex((segment, index) => segment !== there[index])
  const shared = differs < 0 ? here.length : differs
  return joinPath(...here.slice(shared).map(() => '..'), ...there.slice(shared))
}

/** The last segment of a path that uses forward slashes. */
export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function isAbsolutePath(path: string): boolean {
  return /^([/\\]|[a-z]:)/i.test(path)
}
