import { editor, type IDisposable } from 'monaco-editor/editor'
import type { EditMark } from '../../core/results/prediction'
import { captionClassOf } from './foreseen-marks'

/** A caption's letter, as a share of the editor's. */
const LETTER_WIDTH = 0.8
const GAP_COLUMNS = 4

/** Whether the caption can be read at the end of its line without scrolling. */
export function fitsBeside(view: editor.ICodeEditor, model: editor.ITextModel, line: number, { label }: EditMark): boolean {
  const { contentWidth, verticalScrollbarWidth } = view.getLayoutInfo()
  const tabs = model.getLineContent(line).split('\t').length - 1
  const columns = model.getLineLength(line) + tabs * (model.getOptions().tabSize - 1) + GAP_COLUMNS + label.length * LETTER_WIDTH
  const font = view.getOption(editor.EditorOption.fontInfo) as editor.FontInfo
  return columns * font.typicalHalfwidthCharacterWidth <= contentWidth - verticalScrollbarWidth
}

/** Captions in rows of their own, under lines that leave them no room. They stay in view as the text scrolls sideways. */
export class CaptionRows implements IDisposable {
  readonly #scrolling: IDisposable
  #rows = new Map<string, HTMLElement>()
  #drawn = ''

  constructor(private readonly view: editor.ICodeEditor) {
    this.#scrolling = view.onDidScrollChange(({ scrollLeftChanged }) => scrollLeftChanged && this.#align())
  }

  draw(marks: [line: number, mark: EditMark][]): void {
    const rows = marks.map(([line, mark]) => ({ line, text: `↳ ${mark.label}`, className: captionClassOf(mark) }))
    const drawn = JSON.stringify(rows)
    if (drawn === this.#drawn) return this.#align()
    this.#drawn = drawn
    this.view.changeViewZones((accessor) => {
      for (const id of this.#rows.keys()) accessor.removeZone(id)
      this.#rows = new Map(
        rows.map(({ line, text, className }) => {
          const domNode = Object.assign(document.createElement('div'), { className: `${className} foreseen-row`, textContent: text })
          // It comes before the next line's lens and old text.
          return [accessor.addZone({ domNode, afterLineNumber: line, heightInLines: 1, ordinal: 0 }), domNode]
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
      style.maxWidth = `${this.view.getLayoutInfo().contentWidth}px`
    }
  }
}
