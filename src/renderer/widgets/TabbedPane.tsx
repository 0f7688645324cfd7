import * as Tabs from '@radix-ui/react-tabs'
import type { ReactNode } from 'react'

interface Props<Id extends string> {
  label: string
  tabs: { id: Id; title: string; badge?: ReactNode; content: ReactNode }[]
  active: Id
  onChange: (id: Id) => void
}

export function TabbedPane<Id extends string>({ label, tabs, active, onChange }: Props<Id>): ReactNode {
  return (
    <Tabs.Root asChild value={active} onValueChange={(value) => onChange(tabs.find(({ id }) => id === value)?.id ?? active)}>
      <section className="pane" aria-label={label}>
        <Tabs.List className="pane-header" aria-label={label}>
          {tabs.map(({ id, title, badge }) => (
            <Tabs.Trigger key={id} className="pane-tab" value={id}>
              {title}
              {badge}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {tabs.map(({ id, content }) => (
          <Tabs.Content key={id} className="pane-body" value={id}>
            {content}
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  )
}
