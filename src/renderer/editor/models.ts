import { editor, MarkerSeverity, Range as EditorRange, Uri, type IPosition, type IRange } from 'monaco-editor/editor'
import { toCharacterColumn, toUnitColumn } from '../../core/base/columns'
import type { Diagnostic, Location, Position, Range } from '../../core/base/range'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import type { Formatting } from '../../core/results/formatting'
import type { OpenFolder } from '../state/folder'
import { watch, whenEnded } from '../state/lifetime'
import type { Positions } from '../state/positions'
import type { SourcePlace } from '../values/store'
import type { Document } from './document'

const SCHEME = 'whyform'
/** Selects every file of the folder, since a template may have any extension. */
export const DOCUMENTS = { scheme: SCHEME }
const SEVERITIES = { error: MarkerSeverity.Error, warning: MarkerSeverity.Warning, info: MarkerSeverity.Info }

const mirroredFolders = new WeakSet<OpenFolder>()

const uriOf = (path: string): Uri => Uri.from({ scheme: SCHEME, path: `/${path}` })
export const pathOf = (uri: Uri): string => uri.path.slice(1)
export const modelOf = (path: string): editor.ITextModel | null => editor.getModel(uriOf(path))

/** As an edit, so that Undo brings back what a reload replaced. */
function replaceText(model: editor.ITextModel, text: string): void {
  model.pushStackElement()
  model.pushEOL(text.includes('\r\n') ? editor.EndOfLineSequence.CRLF : editor.EndOfLineSequence.LF)
  model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null)
  model.pushStackElement()
}

function applyEdits(path: string, edits: Formatting['edits']): void {
  const model = modelOf(path)
  if (!model) return
  const operations = edits.map(({ range, text }) => ({ range: toEditorRange(model, range), text }))
  model.pushStackElement()
  model.pushEditOperations(null, operations, () => null)
  model.pushStackElement()
}

const focusedEditor = (): editor.ICodeEditor | undefined =>
  editor.getEditors().find((view) => view.hasTextFocus() && view.getModel()?.uri.scheme === SCHEME)

function focusedPath(): string | undefined {
  const model = focusedEditor()?.getModel()
  return model ? pathOf(model.uri) : undefined
}

function selectedText(): string | undefined {
  const view = focusedEditor()
  const range = view?.getSelection()
  return range && range.startLineNumber === range.endLineNumber ? view?.getModel()?.getValueInRange(range) : undefined
}

/** Keeps one Monaco model for each loaded document until the folder closes, so that Undo outlasts a hidden editor. */
export function mirrorDocuments(folder: OpenFolder): void {
  if (mirroredFolders.has(folder)) return
  mirroredFolders.add(folder)
  folder.editor.store.setState({ applyEdits, focusedPath, selectedText })
  /** The text that each model was last given or last reported. Monaco evens out line ends, so its own text cannot tell. */
  const mirrored = new Map<string, string>()
  let mirroring = false

  function createModel({ path, text }: Document): void {
    // Configuration in JSON needs HCL's navigation, and is close enough to an expression to share its colours.
    const model = editor.createModel(text, isConfiguration(path) || isVariables(path) ? 'hcl' : undefined, uriOf(path))
    model.onDidChangeContent(() => {
      if (mirroring) return
      const edited = model.getValue()
      mirrored.set(path, edited)
      folder.documents.edit(path, edited)
    })
  }

  function mirror(documents: ReadonlyMap<string, Document>): void {
    for (const path of mirrored.keys()) {
      if (documents.has(path)) continue
      mirrored.delete(path)
      modelOf(path)?.dispose()
    }
    for (const document of documents.values()) {
      if (mirrored.get(document.path) === document.text) continue
      mirrored.set(document.path, document.text)
      const model = modelOf(document.path)
      mirroring = true
      if (model) replaceText(model, document.text)
      else createModel(document)
      mirroring = false
    }
  }

  mirror(folder.documents.store.getState().documents)
  watch(folder.documents.store, folder.signal, ({ documents }) => mirror(documents))
  whenEnded(folder.signal, () => mirror(new Map()))
}

export function toEditorRange(model: editor.ITextModel, { start, end }: Range): IRange {
  const columnOf = ({ line, column }: Position): number =>
    toUnitColumn(line >= 1 && line <= model.getLineCount() ? model.getLineContent(line) : '', column)
  return model.validateRange({
    startLineNumber: start.line,
    startColumn: columnOf(start),
    endLineNumber: end.line,
    endColumn: columnOf(end),
  })
}

export function toLocation(model: editor.ITextModel, { lineNumber, column }: IPosition): Location {
  return { filename: pathOf(model.uri), line: lineNumber, column: toCharacterColumn(model.getLineContent(lineNumber), column) }
}

export function toPlace(model: editor.ITextModel, range: IRange): SourcePlace {
  const at = toLocation(model, EditorRange.getStartPosition(range))
  const { line, column } = toLocation(model, EditorRange.getEndPosition(range))
  return { at, end: EditorRange.isEmpty(range) ? undefined : { line, column } }
}

export function markDiagnostics(model: editor.ITextModel, diagnostics: Diagnostic[], positions: Positions): void {
  const markers = diagnostics.flatMap(({ severity, summary, detail, range: cited }) => {
    const range = cited && positions.of(cited)
    return range?.filename === pathOf(model.uri)
      ? [Object.assign({ severity: SEVERITIES[severity], message: `${summary}\n${detail}`.trim() }, toEditorRange(model, range))]
      : []
  })
  editor.setModelMarkers(model, SCHEME, markers)
}
