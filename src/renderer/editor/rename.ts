import { languages, type IDisposable } from 'monaco-editor/editor'
import { ask, problemOf } from '../backend'
import type { OpenRoot } from '../state/root'
import { attempt } from '../state/shell'
import { unlessWithdrawn } from './cancellation'
import { DOCUMENTS, toEditorRange, toLocation } from './models'

const NOTHING_HERE = 'Only a resource, data source, module call, variable, local or output can be renamed.'

/** Monaco asks for the name. The edits go to the preview instead of back to Monaco, which would make them at once. */
export function registerRename({ folder: { documents }, refactoring, signal: lifetime }: OpenRoot): IDisposable[] {
  return [
    languages.registerRenameProvider(DOCUMENTS, {
      async resolveRenameLocation(model, position, token) {
        const refusal = (rejectReason: string): languages.RenameLocation & languages.Rejection => ({
          range: model.getFullModelRange(),
          text: '',
          rejectReason,
        })
        try {
          await documents.sendDrafts()
          const target = await unlessWithdrawn(lifetime, token, (signal) => ask('renameTarget', toLocation(model, position), signal))
          return target ? { range: toEditorRange(model, target.range), text: target.name } : refusal(NOTHING_HERE)
        } catch (error) {
          const { title, advice } = problemOf(error)
          return refusal(`${title} ${advice}`)
        }
      },
      provideRenameEdits(model, position, name) {
        attempt(ask('rename', { at: toLocation(model, position), name: name.trim() }, lifetime).then((edits) => refactoring.open(edits)))
        return { edits: [] }
      },
    }),
  ]
}
