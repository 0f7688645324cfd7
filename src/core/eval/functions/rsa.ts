import { fromHex, toHex } from '@exodus/bytes/hex.js'
import { refuse } from './arguments'
import { bytesOfBase64, textIfUtf8 } from './bytes'

/** The modulus and the private exponent. */
type Key = [modulus?: Uint8Array, exponent?: Uint8Array]

const PEM = /-----BEGIN ([A-Z ]+)-----([^]*?)-----END \1-----/
const OPENSSH_MAGIC = 'openssh-key-v1\0'
/** 8,192 bits. The work grows with the cube of the size. */
const MAX_KEY_BYTES = 1025
const MIN_PADDING = 8

const integerIn = (bytes: Uint8Array): bigint => BigInt(`0x0${toHex(bytes)}`)

/** The contents of the DER elements that follow one another in `bytes`. */
function derFields(bytes: Uint8Array = new Uint8Array()): Uint8Array[] {
  const fields: Uint8Array[] = []
  for (let at = 0; at < bytes.length;) {
    const first = bytes[at + 1] ?? 0
    const start = at + 2 + Math.max(0, first - 0x80)
    at = start + (first < 0x80 ? first : Number(integerIn(bytes.subarray(at + 2, start))))
    fields.push(bytes.subarray(start, at))
  }
  return fields
}

/** The first `count` fields that each start with their length, and then the rest. */
function sshFields(bytes: Uint8Array = new Uint8Array(), count: number): Uint8Array[] {
  if (count === 0) return [bytes]
  const end = 4 + Number(integerIn(bytes.subarray(0, 4)))
  return [bytes.subarray(4, end), ...sshFields(bytes.subarray(end), count - 1)]
}

function keyIn(label: string, bytes: Uint8Array): Key {
  if (label === 'OPENSSH PRIVATE KEY') {
    const [cipher, , , rest] = sshFields(bytes.subarray(OPENSSH_MAGIC.length), 3)
    // The number of keys comes before the public key, and two check numbers before the private one.
    const [, secret] = sshFields(rest?.subarray(4), 2)
    const [type, modulus, , exponent] = sshFields(secret?.subarray(8), 4)
    return cipher && type && textIfUtf8(cipher) === 'none' && textIfUtf8(type) === 'ssh-rsa' ? [modulus, exponent] : refuse()
  }
  const fields = derFields(derFields(bytes)[0])
  if (label === 'PRIVATE KEY') return keyIn('RSA PRIVATE KEY', fields[2] ?? refuse())
  return label === 'RSA PRIVATE KEY' ? [fields[1], fields[3]] : refuse()
}

/** PKCS #1 v1.5, with a key in any of the three forms that Terraform reads. The platform's cryptography is asynchronous, and lacks this padding. */
export function rsadecrypt(ciphertext: string, pem: string): string | undefined {
  const [, label = refuse(), body = ''] = PEM.exec(pem) ?? []
  const [modulusBytes = refuse(), exponent = refuse()] = keyIn(label, bytesOfBase64(body.replace(/[ \t]/g, '')))
  if (Math.max(modulusBytes.length, exponent.length) > MAX_KEY_BYTES) return undefined
  const [modulus, base] = [integerIn(modulusBytes), integerIn(bytesOfBase64(ciphertext))]
  if (base >= modulus) refuse()
  let message = 1n
  for (const bit of integerIn(exponent).toString(2)) message = (message * message * (bit === '1' ? base : 1n)) % modulus
  const size = Math.ceil(modulus.toString(16).length / 2)
  const block = fromHex(message.toString(16).padStart(2 * size, '0'))
  const end = block.indexOf(0, 2)
  return block[0] === 0 && block[1] === 2 && end >= 2 + MIN_PADDING ? textIfUtf8(block.subarray(end + 1)) : refuse()
}
