import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Severity } from '../../core/base/range'

const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info }

export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const Icon = ICONS[severity]
  return <Icon className={`tone-${severity}`} role="img" aria-label={severity} />
}

export function Banner({
  tone,
  title,
  advice,
  children,
}: {
  tone: Severity
  title: string
  advice?: string
  children?: ReactNode
}): ReactNode {
  return (
    <div className="banner" data-tone={tone} role={tone === 'info' ? 'status' : 'alert'}>
      <SeverityIcon severity={tone} />
      <p>
        <strong>{title}</strong> {advice}
      </p>
      {children}
    </div>
  )
}
