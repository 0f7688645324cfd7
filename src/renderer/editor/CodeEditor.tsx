import type { editor } from 'monaco-editor/editor'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import { useEditorHandle, useFindings, useRoot, useSelection } from '../state/hooks'
import { registerCodeActions } from './code-actions'
import { registerCompletion } from './completion'
import { showEdits } from './edit-marks'
import type { EditorAction } from './handle'
import { registerPlanLenses } from './lenses'
import { markDiagnostics, mirrorDocuments, modelOf, toEditorRange, toLocation } from './models'
import { CONTAINER_CLASS, createEditor, useEditorTheme } from './monaco'
import { registerNavigation } from './navigation'
import { registerRename } from './rename'
import { registerReshaping } from './reshape'
import { registerSymbols } from './symbols'
import { registerValueHints } from './value-hints'
import { registerValueHover } from './value-hover'
import { markWatchedValue } from './value-mark'

const viewStates = new WeakMap<editor.ITextModel, editor.ICodeEditorViewState | null>()
/** A request to reveal is carried out once, not on every return to its tab. */
const carriedOut = new WeakSet<object>()

const LONG_HEADER_LINES = 10

/** Many files begin with a licence that would fill the pane. */
function scrollPastHeader(view: editor.IStandaloneCodeEditor, model: editor.ITextModel): void {
  if (model.getLanguageId() !== 'hcl') return
  const header = /^(?:\s|#.*|\/\/.*|\/\*[^]*?\*\/)*/.exec(model.getValue())?.[0] ?? ''
  const { lineNumber } = model.getPositionAt(header.length)
  if (lineNumber > LONG_HEADER_LINES) view.setScrollTop(view.getTopForLineNumber(lineNumber - 1))
}

/** Monaco keeps these apart from the actions that it lists. */
const NAVIGATION = {
  'editor.action.revealDefinition': 'Go to Definition',
  'editor.action.peekDefinition': 'Peek Definition',
  'editor.action.goToReferences': 'Go to References',
}

function actionsOf(view: editor.IStandaloneCodeEditor): EditorAction[] {
  const offered = view
    .getSupportedActions()
    .filter(({ id, label }) => label && !label.startsWith('Developer') && id !== 'editor.action.quickCommand')
  const navigation = Object.entries(view.getModel()?.getLanguageId() === 'hcl' ? NAVIGATION : {}).map(([id, label]) => ({
    id,
    label,
    run: async () => view.trigger('palette', id, undefined),
  }))
  return [...navigation, ...offered].map((action) => ({
    id: action.id,
    label: action.label,
    run() {
      view.focus()
      return action.run()
    },
  }))
}

export default function CodeEditor({ path, readOnly }: { path: string; readOnly: boolean }): ReactNode {
  const root = useRoot()
  const { folder, selection, positions } = root
  const container = useRef<HTMLDivElement>(null)
  const [view, setView] = useState<editor.IStandaloneCodeEditor>()
  const revealed = useSelection((state) => state.revealed)
  const focusWanted = useEditorHandle((handle) => handle.focusWanted)
  const diagnostics = useFindings(({ entries }) => entries)

  useEditorTheme()

  useEffect(() => {
    if (!view) return undefined
    // Of two hovers, Monaco shows first the one that was registered later.
    const registrars = [
      registerNavigation,
      registerSymbols,
      registerValueHover,
      registerValueHints,
      markWatchedValue,
      registerPlanLenses,
      registerCodeActions,
      registerReshaping,
      registerCompletion,
      registerRename,
    ]
    const features = registrars.flatMap((register) => register(root, view))
    return () => features.forEach((feature) => feature.dispose())
  }, [root, view])

  useEffect(() => {
    mirrorDocuments(folder)
    const created = createEditor(container.current!)
    setView(created)
    folder.editor.store.setState({ actions: () => actionsOf(created) })
    created.onDidFocusEditorWidget(() => folder.editor.store.setState({ focused: true }))
    created.onDidBlurEditorWidget(() => folder.editor.store.setState({ focused: false }))
    return () => {
      folder.editor.store.setState({ actions: null, focused: false })
      created.dispose()
    }
  }, [folder])

  useEffect(() => {
    const listening = view?.onDidChangeCursorPosition(({ position }) => {
      const model = view.getModel()
      if (model && view.hasTextFocus()) selection.moveCursor(toLocation(model, position))
    })
    return () => listening?.dispose()
  }, [view, selection])

  useEffect(() => {
    const model = modelOf(path)
    if (!view || !model) return undefined
    view.setModel(model)
    view.updateOptions({ readOnly, ariaLabel: path })
    const edits = showEdits(root, view, model)
    if (viewStates.has(model)) view.restoreViewState(viewStates.get(model) ?? null)
    else scrollPastHeader(view, model)
    return () => {
      viewStates.set(model, view.saveViewState())
      edits.dispose()
    }
  }, [root, view, path, readOnly])

  useEffect(() => {
    const model = modelOf(path)
    if (!view || !model || revealed?.range.filename !== path || carriedOut.has(revealed)) return
    carriedOut.add(revealed)
    selection.moveCursor(null)
    const now = positions.of(revealed.range)
    if (!now) {
      // What was selected before must not pass for the answer.
      view.setPosition(view.getPosition()!)
      const line = positions.lineOf(revealed.range)
      if (line !== undefined) view.revealLineInCenterIfOutsideViewport(line)
      return
    }
    const range = toEditorRange(model, now)
    view.setSelection(range)
    view.revealRangeInCenterIfOutsideViewport(range)
    // An empty range is a jump of the cursor, which shows only with the focus.
    if (view.getSelection()?.isEmpty() && !revealed.unasked) view.focus()
  }, [view, path, revealed, selection, positions])

  useEffect(() => {
    const model = modelOf(path)
    if (model) markDiagnostics(model, diagnostics, positions)
  }, [path, diagnostics, positions])

  useEffect(() => {
    if (!view || !focusWanted) return
    view.focus()
    folder.editor.store.setState({ focusWanted: false })
  }, [view, focusWanted, folder])

  return <div className={`code-editor ${CONTAINER_CLASS}`} ref={container} />
}
