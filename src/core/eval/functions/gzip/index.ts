import { toBase64 } from '@exodus/bytes/base64.js'
import { utf8fromString } from '@exodus/bytes/utf8.js'
import { gunzipSync } from 'fflate/browser'
import { refuse } from '../arguments'
import { bytesOfBase64, textIfUtf8 } from '../bytes'
import { onText } from '../strings'
import type { PlainFunction } from '../types'
import { crc32, gzipAsGo } from './write'

const MAX_BYTES = 2 ** 22
const SMALLEST_FILE = 18

function base64gzip(text: string): string | undefined {
  return text.length > MAX_BYTES ? undefined : toBase64(gzipAsGo(utf8fromString(text)))
}

/** A file that fails its checksum may be several joined together, which Go reads. */
function base64gunzip(text: string): string | undefined {
  const file = bytesOfBase64(text)
  if (file.length < SMALLEST_FILE || file[0] !== 0x1f || file[1] !== 0x8b) refuse()
  const trailer = new DataView(file.buffer, file.byteOffset + file.length - 8, 8)
  if (trailer.getUint32(4, true) > MAX_BYTES) return undefined
  const bytes = gunzipSync(file)
  return crc32(bytes) === trailer.getUint32(0, true) ? textIfUtf8(bytes) : undefined
}

export const GZIP_FUNCTIONS: Record<string, PlainFunction> = { base64gzip: onText(base64gzip), base64gunzip: onText(base64gunzip) }
