import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CommandId } from '../../shared/commands'
import { runCommand } from './commands'
import { describeCommand } from './shortcuts'

interface Props {
  command: CommandId
  icon?: LucideIcon
  look?: 'button' | 'button primary' | 'icon-button'
  /** For a button that its opposite replaces, which the second click of a double click would otherwise press. */
  firstClickOnly?: boolean
}

export function CommandButton({ command, icon: Icon, look = 'button', firstClickOnly }: Props): ReactNode {
  const { title, keys } = describeCommand(command)
  return (
    <button
      className={look}
      aria-label={title}
      title={keys ? `${title} (${keys})` : title}
      onClick={({ detail: clicks }) => (firstClickOnly && clicks > 1 ? undefined : runCommand(command))}
    >
      {Icon && <Icon />}
      {look !== 'icon-button' && title}
    </button>
  )
}
