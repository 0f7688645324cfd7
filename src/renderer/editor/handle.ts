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
}

/** What the rest of the page may ask of the editor without loading Monaco. */
export class EditorHandle {
  readonly store = createStore<HandleState>(() => ({ focusWanted: false, focused: false, actions: null }))

  focus(): void {
    restoreGraph()
    this.store.setState({ focusWanted: true })
  }
}
