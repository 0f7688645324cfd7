import { createStore } from 'zustand'
import type { Formatting } from '../../core/results/formatting'
import { restoreGraph } from '../state/appearance'

export interface EditorAction {
  id: string
  label: string
  run: () => Promise<void>
}

interface HandleState {
  /** Stays set until the editor, which may still be loading, has taken the focus. */
  focusWanted: boolean
  focused: boolean
  /** Set while the editor is on screen. */
  actions: (() => EditorAction[]) | null
  /** Opens the expression at the cursor in the Value pane. Set while the editor is on screen. */
  showValue: (() => Promise<void>) | null
  /** The file that has the cursor, which may be in a peek. Like the next two, it is set once Monaco has loaded. */
  focusedPath?: () => string | undefined
  /** What is selected there, if that is within a line. */
  selectedText?: () => string | undefined
  /** As one step of Undo. */
  applyEdits?: (path: string, edits: Formatting['edits']) => void
}

/** What the rest of the page may ask of the editor without loading Monaco. */
export class EditorHandle {
  readonly store = createStore<HandleState>(() => ({ focusWanted: false, focused: false, actions: null, showValue: null }))

  focus(): void {
    restoreGraph()
    this.store.setState({ focusWanted: true })
  }
}
