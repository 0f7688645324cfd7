import { editor, type IDisposable } from 'monaco-editor/editor'
import { once } from '../../core/base/collections'

/** What an edit does, by the plan or by the prediction. */
export interface Caption {
  text: string
  className: string
}

/** A margin would count as part of the text before it, and be selected with it. */
const GAP = '\u2003\u2003'
/** As `.edit-caption` and `.caption-row` have them. */
const FONT_SIZE = 11
const ROW_INDENT = 14
/** Wrapping leaves the ends of rows unused. */
const WRAPPING_WASTE = 1.15
const MAX_ROWS = 3

const ruler = once(() => {
  const context = new OffscreenCanvas(0, 0).getContext('2d')!
  context.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`
  return context
})

const widthOf = (text: string): number => ruler().measureText(text).width

function visibleWidth(view: editor.ICodeEditor): number {
  const { contentWidth, verticalScrollbarWidth } = view.getLayoutInfo()
  return contentWidth - verticalScrollbarWidth
}

function rowsFor(view: editor.ICodeEditor, text: string): number {
  const rows = widthOf(text) / Math.max(1, visibleWidth(view) - ROW_INDENT)
  return rows <= 1 ? 1 : Math.min(MAX_ROWS, Math.ceil(rows * WRAPPING_WASTE))
}

/** Whether the caption can be read after this text without scrolling. */
export function fitsBeside(view: editor.ICodeEditor, model: editor.ITextModel, text: string, caption: Caption): boolean {
  const font = view.getOption(editor.EditorOption.fontInfo) as editor.FontInfo
  const columns = text.replaceAll('\t', ' '.repeat(model.getOptions().tabSize)).length
  return columns * font.typicalHalfwidthCharacterWidth + widthOf(GAP + caption.text) <= visibleWidth(view)
}

export function captionAfter({ text, className }: Caption): editor.InjectedTextOptions {
  return { content: GAP + text, inlineClassName: className, cursorStops: editor.InjectedTextCursorStops.None }
}

/** A caption under a line, or under the removed text that stands above the next. */
export interface CaptionRow extends Caption {
  line: number
  isUnderOldText?: boolean
}

/** Captions in rows of their own, under lines that leave them no room. They stay in view as the text scrolls sideways. */
export class CaptionRows implements IDisposable {
  readonly #scrolling: IDisposable
  #rows = new Map<string, HTMLElement>()
  #drawn = ''

  constructor(private readonly view: editor.ICodeEditor) {
    this.#scrolling = view.onDidScrollChange(({ scrollLeftChanged }) => scrollLeftChanged && this.#align())
  }

  draw(captions: CaptionRow[]): void {
    const rows = captions.map((row) => {
      const text = `↳ ${row.text}`
      return { ...row, text, height: rowsFor(this.view, text) }
    })
    const drawn = JSON.stringify(rows)
    if (drawn === this.#drawn) return this.#align()
    this.#drawn = drawn
    this.view.changeViewZones((accessor) => {
      for (const id of this.#rows.keys()) accessor.removeZone(id)
      this.#rows = new Map(
        rows.map(({ line, text, className, height, isUnderOldText }) => {
          const domNode = Object.assign(document.createElement('div'), { className: `${className} caption-row`, textContent: text })
          // A line's own caption comes before the next line's lens and old text, whose ordinal is 10,000.
          const ordinal = isUnderOldText ? 10_001 : 0
          return [accessor.addZone({ domNode, afterLineNumber: line, heightInLines: height, ordinal }), domNode]
        }),
      )
    })
    this.#align()
  }

  dispose(): void {
    this.#scrolling.dispose()
    this.draw([])
  }

  #align(): void {
    for (const { style } of this.#rows.values()) {
      style.left = `${this.view.getScrollLeft()}px`
      style.maxWidth = `${visibleWidth(this.view)}px`
    }
  }
}
