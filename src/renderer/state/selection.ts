import { createStore } from 'zustand'
import type { Location, Range } from '../../core/base/range'
import type { Step } from '../../core/results/step'
import type { ViewEdge, ViewOptions } from '../../core/view/types'

/** What the details pane describes. */
export type Subject =
  | { kind: 'cause'; id: string }
  | { kind: 'edit'; id: string }
  | { kind: 'change'; id: string }
  | { kind: 'finding'; id: string }
  | { kind: 'node'; address: string }
  | { kind: 'run'; id: number }
  | { kind: 'impact'; address: string }
  | { kind: 'edge'; edge: ViewEdge; view: ViewOptions }
  | { kind: 'path'; from: string; to: string }

export interface SelectionState {
  subject: Subject | null
  /** Set by the editor when the user moves the cursor. */
  cursor: Location | null
  /** The editor opens this file and selects this range. Each request is a new object. An `unasked` one never takes the focus. */
  revealed: { range: Range; unasked?: true } | null
  /** The step that was clicked last, which the graph lights. */
  step: Step | null
}

export class Selection {
  readonly store = createStore<SelectionState>(() => ({ subject: null, cursor: null, revealed: null, step: null }))

  inspect(subject: Subject | null): void {
    this.store.setState({ subject, step: null })
  }

  moveCursor(cursor: Location | null): void {
    this.store.setState({ cursor })
  }

  reveal(range: Range): void {
    this.store.setState({ revealed: { range }, step: null })
  }

  /** Opens a new plan's edit, in place of whatever was selected. */
  land(range: Range): void {
    this.store.setState({ subject: null, revealed: { range, unasked: true }, step: null })
  }

  revealStep(step: Step, range = step.ranges[0]): void {
    this.store.setState({ step, cursor: null, ...(range && { revealed: { range } }) })
  }
}
