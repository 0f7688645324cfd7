import { createStore } from 'zustand'
import type { Location, Position } from '../../core/base/range'
import type { ValueAnswer, ValueSubject } from '../../core/results/value'
import { ask } from '../backend'
import type { Panes } from '../state/panes'

/** A point in a file, or with `end` a selection. */
export interface SourcePlace {
  at: Location
  end?: Position | undefined
}

interface WatchState {
  /** What the Value pane shows. */
  subject: ValueSubject
  /** Counts the expressions that were opened from the editor. Typing moves one without changing this. */
  opened: number
  /** Stays set until that part of the pane, which may be waiting for an answer, has taken the focus. */
  focusWanted: 'box' | 'tree' | null
}

const REMEMBERED_INSTANCES = 100
/** As many as a menu can usefully list. */
export const LISTED_INSTANCES = 500

/** The expression in the Value pane, and the instances that the user has chosen. */
export class WatchedValue {
  readonly store = createStore<WatchState>(() => ({ subject: { kind: 'typed', expression: '', module: '' }, opened: 0, focusWanted: null }))
  /** Row ids, latest first. */
  #chosen: string[] = []

  constructor(private readonly panes: Panes) {}

  /** The value at a place, for whichever of its instances was chosen last. */
  async at(place: SourcePlace, signal: AbortSignal): Promise<ValueAnswer | null> {
    const askFor = (instance: string | undefined): Promise<ValueAnswer | null> =>
      ask('value', { subject: { kind: 'source', ...place, instance } }, signal)
    const answer = await askFor(this.#chosen[0])
    const remembered = this.#chosen.find((id) => answer?.rows.some((row) => row.id === id))
    return remembered === undefined || remembered === answer?.chosen ? answer : askFor(remembered)
  }

  open(place: SourcePlace, instance: string | undefined): void {
    this.store.setState(({ opened }) => ({ subject: { kind: 'source', ...place, instance }, opened: opened + 1, focusWanted: 'tree' }))
    this.panes.showDetails('value')
  }

  openBox(): void {
    this.store.setState({ focusWanted: 'box' })
    this.panes.showDetails('value')
  }

  type(expression: string, module: string): void {
    this.store.setState({ subject: { kind: 'typed', expression, module } })
  }

  choose(instance: string): void {
    this.#chosen = [instance, ...this.#chosen.filter((id) => id !== instance)].slice(0, REMEMBERED_INSTANCES)
    this.#amend({ instance })
  }

  /** An edit has moved or resized the expression. */
  move(place: SourcePlace): void {
    this.#amend(place)
  }

  #amend(changes: SourcePlace | { instance: string }): void {
    const { subject } = this.store.getState()
    if (subject.kind === 'source') this.store.setState({ subject: { ...subject, ...changes } })
  }
}
