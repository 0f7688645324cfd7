import { isUtf8 } from 'node:buffer'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import { visit, visitAttributes } from '../../core/hcl/ast'
import { parse } from '../../core/hcl/parse'
import { decodeText } from './text'

const UNDECODED = '\uFFFD'

/** Refuses what Terraform would: it reads only UTF-8, though it overlooks other bytes in comments and in JSON. */
export function decodeSource(file: string, bytes: Uint8Array): string {
  const text = decodeText(bytes)
  if (!(isConfiguration(file) || isVariables(file))) return text
  const isMarkedUtf16 = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)
  if (isMarkedUtf16 || /^(.\0){2}|^(\0.){2}/s.test(text))
    throw new Error('It is saved as UTF-16, and Terraform reads only UTF-8. Save it as UTF-8.')
  if (isUtf8(bytes) || file.endsWith('.json')) return text
  const { body, diagnostics, file: source } = parse(file, text)
  const lines = diagnostics
    .flatMap(({ range }) => range?.start.line ?? [])
    .filter((line) => text.slice(source.line(line).start, source.line(line).end).includes(UNDECODED))
  visitAttributes(body, ({ expression }) =>
    visit(expression, (node) => {
      if (node.kind === 'literal' && String(node.value).includes(UNDECODED)) lines.push(source.lineAt(text.indexOf(UNDECODED, node.start)))
    }),
  )
  if (lines.length === 0) return text
  throw new Error(
    `Line ${Math.min(...lines)} is not valid UTF-8, which is all that Terraform reads. The file may be in Windows-1252 or Latin-1. Save it as UTF-8.`,
  )
}
