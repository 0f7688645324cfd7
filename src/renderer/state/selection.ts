import { create } from 'zustand'
import type { Location, Range } from '../../core/range'
import type { ViewEdge, ViewOptions } from '../../core/view/types'

/** What the details pane describes. */
export type Subject =
  | { kind: 'node'; address: string }
  | { kind: 'edge'; edge: ViewEdge; view: ViewOptions }
  | { kind: 'path'; from: string; to: string }

interface Selection {
  subject: Subject | null
  /** Set by the editor when the user moves the cursor. */
  cursor: Location | null
  /** The editor opens this file and selects this range. Each request is a new object. */
  revealed: { range: Range } | null
}

export const useSelection = create<Selection>(() => ({ subject: null, cursor: null, revealed: null }))

export const inspect = (subject: Subject | null): void => useSelection.setState({ subject })
export const moveCursor = (cursor: Location | null): void => useSelection.setState({ cursor })
export const reveal = (range: Range): void => useSelection.setState({ revealed: { range } })
