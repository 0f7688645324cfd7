import { createStore } from 'zustand'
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
}

/** What the rest of the page may ask of the editor without loading Monaco. */
export class EditorHandle {
  readonly store = createStore<HandleState>(() => ({ focusWanted: false, focused: false, actions: null, showValue: null }))

  focus(): void {
    restoreGraph()
    this.store.setState({ focusWanted: true })
  }
}
