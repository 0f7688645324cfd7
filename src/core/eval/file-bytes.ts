import { toBase64 } from '@exodus/bytes/base64.js'
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { utf8fromString } from '@exodus/bytes/utf8.js'
import { cached } from '../base/collections'
import { DIGESTS, textIfUtf8 } from './functions/bytes'

const decoded = new WeakMap<Uint8Array, string>()

/**
 * The bytes of a file that reads as `text`. `stored` may be of another version, and then lends only its byte order mark.
 * Decoding has lost the bytes of another version that is not UTF-8.
 */
export function bytesBehind(text: string, stored: Uint8Array | undefined): Uint8Array | undefined {
  if (stored && !decoded.has(stored)) decoded.set(stored, legacyHookDecode(stored, 'utf-8'))
  if (stored && decoded.get(stored) === text) return stored
  const marked = stored && getBOMEncoding(stored)
  if (text.includes('\uFFFD') || (marked && marked !== 'utf-8')) return undefined
  return utf8fromString(marked ? `\uFEFF${text}` : text)
}

/** An archive can be large, and every evaluation of a snapshot is given the same bytes. */
const results = new WeakMap<Uint8Array, Map<string, string | null | undefined>>()

/** What `file`, `filebase64` or a file hash gives. `null` where Terraform fails. */
export function contentsOf(name: string, bytes: Uint8Array | undefined): string | null | undefined {
  if (!bytes) return undefined
  const known = results.get(bytes) ?? new Map<string, string | null | undefined>()
  results.set(bytes, known)
  return cached(known, name, () => {
    if (name === 'filebase64') return toBase64(bytes)
    return name === 'file' ? (textIfUtf8(bytes) ?? null) : DIGESTS.get(name.slice('file'.length))?.(bytes)
  })
}
