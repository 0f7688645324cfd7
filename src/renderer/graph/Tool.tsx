import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props {
  icon: LucideIcon
  label: string
  pressed?: boolean
  onClick: () => void
}

export function Tool({ icon: Icon, label, pressed, onClick }: Props): ReactNode {
  return (
    <button className="icon-button" aria-label={label} title={label} aria-pressed={pressed} onClick={onClick}>
      <Icon />
    </button>
  )
}
