import { MessageType, type WorkspaceEdit } from 'vscode-languageserver'
import type { Refactoring } from '../../core/results/refactoring'
import type { Places } from './places'
import type { Session } from './session'
import { workspaceEditOf } from './workspace-edit'

/** The protocol's edit has no place for what is left to the user, so that is a message. */
export function editOf(session: Session, { edits, caveats }: Refactoring, places: Places): WorkspaceEdit {
  const edit = workspaceEditOf(edits, places, session.client)
  if (caveats.length > 0) session.tell(caveats.join('\n'), MessageType.Warning)
  return edit
}

export function serveRename(session: Session): void {
  session.connection.onPrepareRename(
    session.serve('rename', async ({ ask, at, places }, { position }) => {
      const target = await ask('renameTarget', at(position))
      return target && { range: places.range(target.range), placeholder: target.name }
    }),
  )
  session.connection.onRenameRequest(
    session.serve('rename', async ({ root, ask, at }, { position, newName }) => {
      await root.followAll()
      return editOf(session, await ask('rename', { at: at(position), name: newName }), root.places())
    }),
  )
}
