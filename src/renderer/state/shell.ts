import { create } from 'zustand'
import type { Problem } from '../../shared/api'
import { problemOf } from '../backend'
import { isStale } from './lifetime'

interface Question {
  title: string
  detail: string
  /** The last one is the default. */
  choices: readonly string[]
  answer: (choice: string | null) => void
}

interface Shell {
  connected: boolean
  /** Why the user's last action failed. */
  failure: Problem | null
  question: Question | null
  /** The name of a plan file that is being read. */
  openingPlan: string | null
  settingsOpen: boolean
  rootMapOpen: boolean
  choosingFolder: boolean
}

export const useShell = create<Shell>(() => ({
  connected: true,
  failure: null,
  question: null,
  openingPlan: null,
  settingsOpen: false,
  rootMapOpen: false,
  choosingFolder: false,
}))

export const dismissFailure = (): void => useShell.setState({ failure: null })

/** Runs work that nobody waits for, and shows its failure. */
export function attempt(work: Promise<unknown> | void): void {
  Promise.resolve(work).catch((error: unknown) => {
    if (!isStale(error)) useShell.setState({ failure: problemOf(error) })
  })
}

/** Resolves to `null` when the user cancels. */
export function askUser<const Choice extends string>(title: string, detail: string, choices: readonly Choice[]): Promise<Choice | null> {
  useShell.getState().question?.answer(null)
  return new Promise((resolve) => {
    const answer = (given: string | null): void => {
      useShell.setState({ question: null })
      resolve(choices.find((choice) => choice === given) ?? null)
    }
    useShell.setState({ question: { title, detail, choices, answer } })
  })
}
