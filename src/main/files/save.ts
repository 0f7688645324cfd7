import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'
import { diffArrays } from 'diff'
import writeFileAtomic from 'write-file-atomic'
import { ifKilled } from '../terraform/if-killed'
import { decodeText } from './text'

/** Replaces a file in one step. Its mode is kept unless one is given, and a symbolic link is written through. */
export async function writeAtomically(file: string, bytes: Uint8Array, mode?: number): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true })
  let dismissGuard: (() => void) | undefined
  // The library's own write ignores a short count, so a nearly full disk would truncate the file silently.
  const fill = (temporary: string): Promise<void> => {
    dismissGuard = ifKilled('remove', path.resolve(temporary))
    return writeFile(temporary, bytes)
  }
  // oxlint-disable-next-line typescript/no-misused-promises -- The library awaits this hook; its types omit that.
  await writeFileAtomic(file, '', { mode, tmpfileCreated: fill }).finally(() => dismissGuard?.())
}

/** The bytes for `text` in the encoding, byte order mark and line ends of the file that it replaces. */
export function encodeLike(original: Uint8Array, text: string): Buffer {
  const content = withLineEndsOf(decodeText(original), text)
  const encoding = getBOMEncoding(original)
  if (!encoding) return Buffer.from(content)
  const bytes = Buffer.from(`\uFEFF${content}`, encoding === 'utf-8' ? 'utf8' : 'utf16le')
  return encoding === 'utf-16be' ? bytes.swap16() : bytes
}

function withLineEndsOf(original: string, text: string): string {
  if (!original.includes('\r') && !text.includes('\r')) return text
  const ends: string[] = original.match(/\r?\n/g) ?? []
  if (ends.length === 0) return text
  const crlfCount = ends.filter((end) => end === '\r\n').length
  const usual = crlfCount * 2 > ends.length ? '\r\n' : '\n'
  const lines = text.split(/\r?\n/)
  if (crlfCount === 0 || crlfCount === ends.length) return lines.join(usual)

  // In a file with both kinds, lines that were not edited keep theirs.
  const last = lines.pop() ?? ''
  const result: string[] = []
  let index = 0
  for (const part of diffArrays(original.split(/\r?\n/), lines)) {
    for (const line of part.value) {
      const end = part.added ? usual : (ends[index++] ?? usual)
      if (!part.removed) result.push(line + end)
    }
  }
  return result.join('') + last
}
