import { fromBase64, toBase64 } from '@exodus/bytes/base64.js'
import { fromHex, toHex } from '@exodus/bytes/hex.js'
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

/** Some functions let other bytes into a string, which JavaScript's cannot hold. */
export function textIfUtf8(bytes: Uint8Array): string | undefined {
  try {
    return utf8toString(bytes)
  } catch {
    return undefined
  }
}

const UUID_NAMESPACES = new Map(
  Object.entries({ dns: 0, url: 1, oid: 2, x500: 4 }).map(([name, digit]) => [name, `6ba7b81${digit}-9dad-11d1-80b4-00c04fd430c8`]),
)

/** Go also reads 32 bare digits, a URN, and a UUID between any two characters. */
function uuidv5(namespace: string, name: string): string {
  const uuid = UUID_NAMESPACES.get(namespace) ?? namespace.replace(/^urn:uuid:(?=.{36}$)|^[ -~](.{36})[ -~]$/i, '$1')
  if (!/^[\da-f]{8}(-?)([\da-f]{4}\1){3}[\da-f]{12}$/i.test(uuid)) refuse()
  const hash = sha1
    .create()
    .update(fromHex(uuid.replaceAll('-', '')))
    .update(utf8fromString(name))
    .digest()
  const stamped = hash
    .subarray(0, 16)
    .map((byte, index) => (index === 6 ? (byte & 0x0f) | 0x50 : index === 8 ? (byte & 0x3f) | 0x80 : byte))
  return toHex(stamped).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

function urlencode(text: string): string {
  return encodeURIComponent(text).replace(/%20|[!'()*]/g, (found) =>
    found === '%20' ? '+' : `%${found.charCodeAt(0).toString(16).toUpperCase()}`,
  )
}

function urldecode(text: string): string | undefined {
  if (/%(?![\da-f]{2})/i.test(text)) refuse()
  try {
    return decodeURIComponent(text.replaceAll('+', ' '))
  } catch {
    return undefined
  }
}

export const BYTE_FUNCTIONS: Record<string, PlainFunction> = {
  ...Object.fromEntries(Array.from(DIGESTS, ([name, digest]) => [name, onText((text) => digest(utf8fromString(text)))])),
  uuidv5: onText(uuidv5),
  urlencode: onText(urlencode),
  urldecode: onText(urldecode),
  base64encode: onText((text) => toBase64(utf8fromString(text))),
  base64decode: onText((text) => utf8toString(bytesOfBase64(text))),
}
