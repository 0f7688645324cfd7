import { editor } from 'monaco-editor/editor'
import { toUnitColumn } from '../../core/base/columns'
import { counted } from '../../core/base/words'
import type { Edit } from '../../core/results/edit'
import { MASK } from '../../core/secrets/secrets'

const MAX_LINES = 8

/** What stands beside removed lines, as no line of the file is left to bear it. */
interface GapMark {
  glyph: string
  after: editor.InjectedTextOptions | null
  facts: string[]
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const created = Object.assign(document.createElement(tag), { className })
  created.append(...children)
  return created
}

/** The line, with the part that each edit replaced picked out. Masking can move a part, and then it is not. */
function partsOf(line: string, edits: Edit[]): (Node | string)[] {
  const spans = edits.flatMap(({ oldRange, oldLines }) =>
    oldRange && oldLines.length === 1 && oldRange.start.line === oldRange.end.line && !line.includes(MASK)
      ? { start: toUnitColumn(line, oldRange.start.column) - 1, end: toUnitColumn(line, oldRange.end.column) - 1 }
      : [],
  )
  const parts: (Node | string)[] = []
  let at = 0
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < at) continue
    parts.push(line.slice(at, start), element('del', '', line.slice(start, end)))
    at = end
  }
  return [...parts, line.slice(at)]
}

/** The old lines that these edits share, to stand above the new ones. */
export function oldTextZone(view: editor.ICodeEditor, edits: Edit[], mark?: GapMark): Omit<editor.IViewZone, 'afterLineNumber'> {
  const { oldLines } = edits[0]!
  const shown = oldLines.length > MAX_LINES ? oldLines.slice(0, MAX_LINES - 1) : oldLines
  const rows = shown.map((line) => element('div', '', ...partsOf(line, edits)))
  if (shown !== oldLines) rows.push(element('div', 'muted', `⋯ ${counted(oldLines.length - shown.length, 'more old line')}`))
  const domNode = element('div', 'edit-old-text', ...rows)
  view.applyFontInfo(domNode)
  domNode.style.tabSize = String(view.getModel()?.getOptions().tabSize)
  const marginDomNode = element('div', 'edit-old-margin')
  if (mark) {
    if (mark.after) rows[0]?.append(element('span', mark.after.inlineClassName ?? '', mark.after.content))
    const glyph = Object.assign(element('div', mark.glyph), { title: mark.facts.join('\n') })
    glyph.style.width = glyph.style.height = `${view.getOption(editor.EditorOption.lineHeight)}px`
    marginDomNode.append(glyph)
  }
  return { domNode, marginDomNode, heightInLines: rows.length }
}
