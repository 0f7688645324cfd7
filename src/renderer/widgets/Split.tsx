import type { ReactNode } from 'react'
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'

interface Props {
  /** Names the divider, and keys its remembered position. */
  name: string
  orientation?: 'horizontal' | 'vertical'
  firstSize: string
  children: [ReactNode, ReactNode]
}

export function Split({ name, orientation = 'horizontal', firstSize, children: [first, second] }: Props): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id: name, storage: localStorage })
  const id = name.replaceAll(' ', '-')
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={`${id}-first`} defaultSize={firstSize} minSize={120}>
        {first}
      </Panel>
      <Separator className="divider" aria-label={`Resize ${name}`} />
      <Panel id={`${id}-second`} minSize={80}>
        {second}
      </Panel>
    </Group>
  )
}
