import path from 'node:path'

export const SCHEME = 'app'
export const BUNDLED_PAGE = `${SCHEME}://whyform/index.html`

const DOCUMENTATION_HOSTS = new Set(['developer.hashicorp.com', 'opentofu.org'])

/** Compares protocol and host, because every `app://` URL has the origin "null". */
function isSameSite(url: string, page: string): boolean {
  const parsed = URL.parse(url)
  const { protocol, host } = new URL(page)
  return parsed?.protocol === protocol && parsed.host === host
}

export function isTrustedFrame(frame: { url: string; parent: unknown } | null, page: string): boolean {
  return frame !== null && frame.parent === null && isSameSite(frame.url, page)
}

export function mayOpenExternally(url: string): boolean {
  const parsed = URL.parse(url)
  return parsed?.protocol === 'https:' && DOCUMENTATION_HOSTS.has(parsed.host)
}

/** The copy buttons and the editor's Paste are all that need a permission. */
export function isPermitted(permission: string): boolean {
  return permission === 'clipboard-sanitized-write' || permission === 'clipboard-read'
}

/** The file of the renderer bundle that `url` names, or `null` when it names anything else. */
export function bundledFile(url: string, rendererDir: string): string | null {
  if (!isSameSite(url, BUNDLED_PAGE)) return null
  try {
    const file = path.join(rendererDir, decodeURIComponent(new URL(url).pathname))
    return file.startsWith(path.join(rendererDir, path.sep)) ? file : null
  } catch {
    return null
  }
}
