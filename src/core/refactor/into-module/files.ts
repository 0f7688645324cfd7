import { joinPath } from '../../base/paths'
import { isTofuOnly } from '../../config/module-files'
import { isEditable } from '../../fix/edits'
import { attributeOf } from '../../hcl/ast'
import { textOf, type SourceFile } from '../../hcl/source'
import type { FileEdit } from '../../results/fix'
import { aligned } from '../alignment'
import type { Port } from './ports'

const flagsOf = ({ isSensitive, isEphemeral }: Port): string[] => [
  ...(isSensitive ? ['  sensitive = true'] : []),
  ...(isEphemeral ? ['  ephemeral = true'] : []),
]

export function variableBlock(port: Port): string {
  const copied = (name: string): string | undefined => {
    const attribute = port.variable && attributeOf(port.variable.body, name)
    return attribute && isEditable(attribute) ? textOf(attribute.expression) : undefined
  }
  const description = copied('description')
  const described = description === undefined ? [] : [`  description = ${description}`]
  return [`variable "${port.name}" {`, ...described, `  type = ${copied('type') ?? 'any'}`, ...flagsOf(port), '}'].join('\n')
}

export function outputBlock(port: Port): string {
  return [`output "${port.name}" {`, `  value = ${port.expression}`, ...flagsOf(port), '}'].join('\n')
}

/** The files that have any paragraphs, with the extension and line ends of the one that the blocks come from. */
export function newFiles(dir: string, like: SourceFile, paragraphs: Record<string, string[]>): FileEdit[] {
  return Object.entries(paragraphs).flatMap(([name, own]) => {
    const path = joinPath(dir, `${name}.${isTofuOnly(like.name) ? 'tofu' : 'tf'}`)
    const text = `${own.join('\n\n')}\n`.replace(/\r?\n/g, like.text.includes('\r\n') ? '\r\n' : '\n')
    return text.trim() === '' ? [] : [{ path, before: '', after: aligned(path, text, ''), isNew: true }]
  })
}
