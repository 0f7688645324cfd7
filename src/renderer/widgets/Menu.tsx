import * as Dropdown from '@radix-ui/react-dropdown-menu'
import { Check, ChevronDown } from 'lucide-react'
import type { ReactNode } from 'react'

export function Menu({ title, label, children }: { title: string; label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Dropdown.Root>
      <Dropdown.Trigger className="quiet-button" title={title}>
        <span className="ellipsis">{label}</span>
        <ChevronDown className="muted" />
      </Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content className="dropdown" align="start" sideOffset={4} collisionPadding={8}>
          {children}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  )
}

export function MenuItem({ label, hint, onSelect }: { label: string; hint?: string; onSelect: () => void }): ReactNode {
  return (
    <Dropdown.Item className="dropdown-item" onSelect={onSelect}>
      {label}
      <span className="muted">{hint}</span>
    </Dropdown.Item>
  )
}

export function MenuChoices({
  value,
  options,
  staysOpen,
  onChange,
}: {
  value: string
  options: { value: string; label: string }[]
  staysOpen?: boolean
  onChange: (value: string) => void
}): ReactNode {
  return (
    <Dropdown.RadioGroup value={value} onValueChange={onChange}>
      {options.map((option) => (
        <Dropdown.RadioItem
          key={option.value}
          className="dropdown-item"
          value={option.value}
          onSelect={(event) => staysOpen && event.preventDefault()}
        >
          {option.label}
          <Dropdown.ItemIndicator asChild>
            <Check />
          </Dropdown.ItemIndicator>
        </Dropdown.RadioItem>
      ))}
    </Dropdown.RadioGroup>
  )
}
