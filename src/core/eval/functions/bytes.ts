import { fromBase64, toBase64 } from '@exodus/bytes/base64.js'
import { toHex } from '@exodus/bytes/hex.js'
import { utf8fromString, utf8toString } from '@exodus/bytes/utf8.js'
import { md5, sha1 } from '@noble/hashes/legacy.js'
import { sha256, sha512 } from '@noble/hashes/sha2.js'
import { refuse } from './arguments'
import { onText } from './strings'
import type { PlainFunction } from './types'

/** Each is a function of text, and with `file` before its name, of a file's bytes. */
export const DIGESTS = new Map<string, (bytes: Uint8Array) => string>([
  ['md5', (bytes) => toHex(md5(bytes))],
  ['sha1', (bytes) => toHex(sha1(bytes))],
  ['sha256', (bytes) => toHex(sha256(bytes))],
  ['sha512', (bytes) => toHex(sha512(bytes))],
  ['base64sha256', (bytes) => toBase64(sha256(bytes))],
  ['base64sha512', (bytes) => toBase64(sha512(bytes))],
])

/** Go skips line breaks, insists on padding, and ignores the spare bits of the last letter. */
export function bytesOfBase64(text: string): Uint8Array {
  const letters = text.replace(/[\r\n]/g, '')
  const padding = letters.endsWith('==') ? 2 : letters.endsWith('=') ? 1 : 0
  if (letters.length % 4 !== 0) refuse()
  const bytes = fromBase64(letters.slice(0, letters.length - padding) + 'A'.repeat(padding))
  return bytes.subarray(0, bytes.length - padding)
}

export const BYTE_FUNCTIONS: Record<string, PlainFunction> = {
  ...Object.fromEntries(Array.from(DIGESTS, ([name, digest]) => [name, onText((text) => digest(utf8fromString(text)))])),
  base64encode: onText((text) => toBase64(utf8fromString(text))),
  base64decode: onText((text) => utf8toString(bytesOfBase64(text))),
}
