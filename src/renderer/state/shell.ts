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

export interface TextQuestion<Answer = void> {
  title: string
  detail: string
  label: string
  initial: string
  /** The button's label. */
  action: string
  /** A failure is shown under the text, which can then be corrected. */
  submit: (text: string) => Promise<Answer>
  cancel: () => void
}

interface Shell {
  connected: boolean
  /** Why the user's last action failed. */
  failure: Problem | null
  /** Says that an action with nothing to show for it has been done. */
  toast: { text: string } | null
  question: Question | null
  textQuestion: TextQuestion | null
  /** The name of a plan file that is being read. */
  openingPlan: string | null
  settingsOpen: boolean
  rootMapOpen: boolean
  choosingFolder: boolean
}

export const useShell = create<Shell>(() => ({
  connected: true,
  failure: null,
  toast: null,
  question: null,
  textQuestion: null,
  openingPlan: null,
  settingsOpen: false,
  rootMapOpen: false,
  choosingFolder: false,
}))

export const announce = (text: string): void => useShell.setState({ toast: { text } })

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

/** Asks for a line of text until `submit` accepts one. Resolves to `null` when the user cancels. */
export function askText<Answer>(question: Omit<TextQuestion<Answer>, 'cancel'>): Promise<Answer | null> {
  useShell.getState().textQuestion?.cancel()
  return new Promise((resolve) => {
    const end = (answer: Answer | null): void => {
      useShell.setState({ textQuestion: null })
      resolve(answer)
    }
    useShell.setState({ textQuestion: { ...question, submit: (text) => question.submit(text).then(end), cancel: () => end(null) } })
  })
}
