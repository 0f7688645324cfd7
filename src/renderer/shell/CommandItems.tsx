import type { ReactNode } from 'react'
import type { CommandId } from '../../shared/commands'
import { MenuItem } from '../widgets/Menu'
import { isAvailable, runCommand } from './commands'
import { describeCommand } from './shortcuts'

/** The available commands as a menu's items, with a line between two groups. */
export function CommandItems({ groups }: { groups: CommandId[][] }): ReactNode {
  return groups.map((ids) => (
    <div key={ids[0]} role="group">
      {ids.filter(isAvailable).map((id) => {
        const { title, keys } = describeCommand(id)
        return <MenuItem key={id} label={title} hint={keys} onSelect={() => runCommand(id)} />
      })}
    </div>
  ))
}
