import { create } from 'zustand'
import { restoreGraph } from '../state/appearance'

export interface EditorAction {
  id: string
  label: string
  run: () => Promise<void>
}

interface EditorHandle {
  /** Stays set until the editor, which may still be loading, has taken the focus. */
  focusWanted: boolean
  actions: () => EditorAction[]
}

/** What the rest of the page may ask of the editor without loading Monaco. */
export const useEditorHandle = create<EditorHandle>(() => ({ focusWanted: false, actions: () => [] }))

export function focusEditor(): void {
  restoreGraph()
  useEditorHandle.setState({ focusWanted: true })
}
