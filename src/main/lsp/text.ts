import type { Position as EditorPosition } from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { toCharacterColumn, toUnitColumn } from '../../core/base/columns'
import type { Position } from '../../core/base/range'

export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '')

/** Converts positions in one text. The protocol counts UTF-16 units and a byte order mark, and ends a line at a lone CR. The core does not. */
export class Text {
  private readonly document: TextDocument
  private readonly lineStarts: number[]

  constructor(readonly content: string) {
    this.document = TextDocument.create('', '', 0, content)
    this.lineStarts = [content.length - withoutBom(content).length, ...Array.from(content.matchAll(/\n/g), ({ index }) => index + 1)]
  }

  toEditor({ line, column }: Position): EditorPosition {
    const start = this.lineStarts[line - 1] ?? this.content.length
    return this.document.positionAt(start + toUnitColumn(this.line(line), column) - 1)
  }

  toCore(position: EditorPosition): Position {
    const offset = Math.max(this.document.offsetAt(position), this.lineStarts[0]!)
    const line = this.lineStarts.findLastIndex((start) => start <= offset) + 1
    return { line, column: toCharacterColumn(this.line(line), offset - this.lineStarts[line - 1]! + 1) }
  }

  endOf(line: number): EditorPosition {
    return this.toEditor({ line, column: Infinity })
  }

  private line(line: number): string {
    return this.content.slice(this.lineStarts[line - 1] ?? this.content.length, this.lineStarts[line]).replace(/\r?\n$/, '')
  }
}
