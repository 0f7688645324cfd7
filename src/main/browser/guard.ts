import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { digest } from '../files/digest'

/** Any port, as an SSH tunnel can arrive from another. A rebound DNS name never matches. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/

/** Browsers omit Origin when navigating, but always send it to open a socket. */
export function isOwnOrigin({ headers: { host, origin } }: IncomingMessage, kind: 'page' | 'socket'): boolean {
  if (host === undefined || !LOOPBACK_HOST.test(host)) return false
  return origin === `http://${host}` || (origin === undefined && kind === 'page')
}

export function targetOf({ url = '' }: IncomingMessage): { pathname: string; token: string } {
  const [pathname = '', query] = url.split('?')
  return { pathname, token: new URLSearchParams(query).get('token') ?? '' }
}

export function hasToken(request: IncomingMessage, token: string): boolean {
  return timingSafeEqual(Buffer.from(digest(targetOf(request).token)), Buffer.from(digest(token)))
}

export function securityHeaders(host: string): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "worker-src 'self'",
    // Monaco writes style elements.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    `connect-src 'self' ws://${host}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ]
  return {
    'Content-Security-Policy': policy.join('; '),
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-store',
  }
}
