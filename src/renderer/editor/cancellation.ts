import type { CancellationToken } from 'monaco-editor/editor'
import { isStale } from '../state/lifetime'

/** Answers one of Monaco's questions, or gives up quietly when Monaco withdraws it or the root closes. */
export async function unlessWithdrawn<Answer>(
  lifetime: AbortSignal,
  token: CancellationToken,
  answer: (signal: AbortSignal) => Promise<Answer>,
): Promise<Answer | undefined> {
  const question = new AbortController()
  const listening = token.onCancellationRequested(() => question.abort())
  try {
    return await answer(AbortSignal.any([lifetime, question.signal]))
  } catch (error) {
    if (!isStale(error)) throw error
    return undefined
  } finally {
    listening.dispose()
  }
}
