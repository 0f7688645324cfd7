import { toBase64 } from '@exodus/bytes/base64.js'
import { createSinglebyteDecoder, createSinglebyteEncoder } from '@exodus/bytes/single-byte.js'
import { utf8fromString, utf8toString } from '@exodus/bytes/utf8.js'
import { utf16fromString, utf16toString } from '@exodus/bytes/utf16.js'
import { refuse } from './arguments'
import { bytesOfBase64 } from './bytes'
import { onText } from './strings'
import type { PlainFunction } from './types'

/** Each throws for what the character set lacks. */
interface Codec {
  encode(text: string): Uint8Array | undefined
  decode(bytes: Uint8Array): string | undefined
}

const SINGLE_BYTE = /^(iso-8859-([1-9]|10|1[3-6])|windows-125[0-8]|koi8-r|ibm866)$/
const ALIASES = new Map(Object.entries({ latin1: 'iso-8859-1', l1: 'iso-8859-1', latin2: 'iso-8859-2', 'latin-9': 'iso-8859-15' }))

const utf16 = (order: 'uint8-le' | 'uint8-be'): Codec => ({
  encode: (text) => new Uint8Array(utf16fromString(text, order)),
  decode: (bytes) => utf16toString(bytes, order),
})
const ascii = (text: string): string => (/^\p{ASCII}*$/u.test(text) ? text : refuse())

const UNICODE = new Map<string, Codec>([
  ['utf-8', { encode: (text) => utf8fromString(text), decode: utf8toString }],
  ['us-ascii', { encode: (text) => utf8fromString(ascii(text)), decode: (bytes) => ascii(utf8toString(bytes)) }],
  ['utf-16le', utf16('uint8-le')],
  ['utf-16be', utf16('uint8-be')],
  [
    'utf-16',
    {
      encode: (text) => utf16fromString(`\uFEFF${text}`, 'uint8-be'),
      decode: (bytes) => utf16toString(bytes, bytes[0] === 0xff && bytes[1] === 0xfe ? 'uint8-le' : 'uint8-be').replace(/^\uFEFF/, ''),
    },
  ],
])

/** The East Asian sets are left to Terraform, as their tables are larger than all of this program's core. */
function codecOf(written: string): Codec | undefined {
  const name = ALIASES.get(written.toLowerCase()) ?? written.toLowerCase()
  if (!SINGLE_BYTE.test(name)) return UNICODE.get(name)
  // Tables differ on whether an unassigned byte is a control character.
  const isAgreed = (text: string): boolean => name === 'iso-8859-1' || !/[\u0080-\u009f]/.test(text)
  return {
    encode: (text) => (isAgreed(text) ? createSinglebyteEncoder(name)(text) : undefined),
    decode: (bytes) => [createSinglebyteDecoder(name)(bytes)].find(isAgreed),
  }
}

export const CHARACTER_SET_FUNCTIONS: Record<string, PlainFunction> = {
  textencodebase64: onText((text, name) => {
    const bytes = codecOf(name)?.encode(text)
    return bytes && toBase64(bytes)
  }),
  textdecodebase64: onText((encoded, name) => {
    const text = codecOf(name)?.decode(bytesOfBase64(encoded))
    return text?.includes('\uFFFD') ? refuse() : text
  }),
}
