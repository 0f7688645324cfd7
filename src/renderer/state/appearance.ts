import { create } from 'zustand'
import type { Appearance } from '../../shared/api'
import { ask } from '../backend'

export type PaneName = Appearance['hidden'][number]

/** The host stores it, because a browser's own storage is lost whenever `whyform serve` takes another port. */
export const useAppearance = create<Appearance>(() => ({ theme: null, splits: {}, hidden: [] }))

export async function recallAppearance(): Promise<void> {
  useAppearance.setState(await ask('recallAppearance', {}))
}

export function changeAppearance(changes: Partial<Appearance>): void {
  useAppearance.setState(changes)
  // A change that is made while the connection is down is stored with the next.
  ask('rememberAppearance', useAppearance.getState()).catch(() => undefined)
}

export function togglePane(pane: PaneName): void {
  const { hidden } = useAppearance.getState()
  changeAppearance({ hidden: hidden.includes(pane) ? hidden.filter((other) => other !== pane) : [...hidden, pane] })
}

export function toggleValueHints(): void {
  changeAppearance({ valueHints: !useAppearance.getState().valueHints })
}

export function showPane(pane: PaneName): void {
  if (useAppearance.getState().hidden.includes(pane)) togglePane(pane)
}

export function toggleMaximisedGraph(): void {
  const { hidden } = useAppearance.getState()
  const sidebar = hidden.filter((pane) => pane === 'sidebar')
  changeAppearance({ hidden: hidden.includes('editor') ? sidebar : [...sidebar, 'editor', 'details'] })
}

/** Makes room again for the source and the story of what was clicked. */
export function restoreGraph(): void {
  if (useAppearance.getState().hidden.includes('editor')) toggleMaximisedGraph()
}
