import type { CancellationToken, editor, IPosition } from 'monaco-editor/editor'
import type { Result } from '../../shared/api'
import { ask } from '../backend'
import type { OpenRoot } from '../state/root'
import { unlessWithdrawn } from './cancellation'
import { toLocation } from './models'

/** Asks about a place in the text that the user sees. */
export function askAt<Name extends 'hover' | 'definition' | 'references' | 'completions' | 'signature'>(
  { folder, signal: lifetime }: OpenRoot,
  name: Name,
  model: editor.ITextModel,
  position: IPosition,
  token: CancellationToken,
): Promise<Result<Name> | undefined> {
  const location = toLocation(model, position)
  return unlessWithdrawn(lifetime, token, async (signal) => {
    await folder.documents.sendDrafts()
    return ask(name, location, signal)
  })
}
