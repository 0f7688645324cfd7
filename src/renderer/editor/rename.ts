import { languages, type editor, type IDisposable, type IPosition } from 'monaco-editor/editor'
import { ask, problemOf } from '../backend'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { unlessWithdrawn } from './cancellation'
import { DOCUMENTS, toEditorRange, toLocation } from './models'

const NOTHING_HERE = 'Only a resource, data source, module call, variable, local or output can be renamed.'

interface Messages extends editor.IEditorContribution {
  showMessage(message: string, position: IPosition): void
}

function reasonOf(error: unknown): string {
  const { title, advice } = problemOf(error)
  return `${title} ${advice}`
}

/** Monaco asks for the name. The edits go to the preview instead of back to Monaco, which would make them at once. */
export function registerRename(
  { folder: { documents }, refactoring, signal: lifetime }: OpenRoot,
  view: editor.ICodeEditor,
): IDisposable[] {
  async function preview(model: editor.ITextModel, position: IPosition, name: string): Promise<void> {
    const renamed = await ask('rename', { at: toLocation(model, position), name }, lifetime).catch((error: unknown) => {
      lifetime.throwIfAborted()
      // Monaco would only log a refusal of the new name.
      view.getContribution<Messages>('editor.contrib.messageController')?.showMessage(reasonOf(error), position)
    })
    if (renamed) await refactoring.open(renamed)
  }

  return [
    languages.registerRenameProvider(DOCUMENTS, {
      async resolveRenameLocation(model, position, token) {
        const refusal = { range: model.getFullModelRange(), text: '', rejectReason: NOTHING_HERE }
        try {
          await documents.sendDrafts()
          const target = await unlessWithdrawn(lifetime, token, (signal) => ask('renameTarget', toLocation(model, position), signal))
          return target ? { range: toEditorRange(model, target.range), text: target.name } : refusal
        } catch (error) {
          return { ...refusal, rejectReason: reasonOf(error) }
        }
      },
      provideRenameEdits(model, position, name) {
        attempt(preview(model, position, name.trim()))
        return { edits: [] }
      },
    }),
  ]
}
