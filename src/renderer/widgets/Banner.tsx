import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Severity } from '../../core/base/range'

const ICONS = { error: CircleAlert, warning: TriangleAlert, info: Info }

export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const Icon = ICONS[severity]
  return <Icon className={`tone-${severity}`} role="img" aria-label={severity} />
}

/** Most of a banner's buttons remove it, and the keyboard would be left nowhere. The editor would take a second press as text. */
function handOnFocus(banner: HTMLElement | null): () => void {
  return () => {
    if (banner?.contains(document.activeElement))
      document.querySelector<HTMLElement>('main :is([role="tab"][aria-selected="true"], button:not([role="tab"]))')?.focus()
  }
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
    <div ref={handOnFocus} className="banner" data-tone={tone} role={tone === 'info' ? 'status' : 'alert'}>
      <SeverityIcon severity={tone} />
      <p>
        <strong>{title}</strong> {advice}
      </p>
      {children}
    </div>
  )
}
