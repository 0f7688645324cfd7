import type { ReactNode } from 'react'

export function Empty({ title, advice, children }: { title: string; advice?: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty-state">
      <strong>{title}</strong>
      {advice && <p className="muted">{advice}</p>}
      {children}
    </div>
  )
}
