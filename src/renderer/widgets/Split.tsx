import type { ReactNode } from 'react'
import { Group, Panel, Separator, type Layout, type LayoutChangedMeta } from 'react-resizable-panels'
import { changeAppearance, useAppearance } from '../state/appearance'

interface Props {
  /** Names the divider, and keys its remembered position. */
  name: string
  orientation?: 'horizontal' | 'vertical'
  firstSize: string
  /** Either may be `false`, which gives the other all the room. */
  children: [ReactNode, ReactNode]
}

export function Split({ name, orientation = 'horizontal', firstSize, children: [first, second] }: Props): ReactNode {
  const share = useAppearance(({ splits }) => splits[name])
  const id = name.replaceAll(' ', '-')
  const remember = (layout: Layout, { isUserInteraction }: LayoutChangedMeta): void => {
    const moved = layout[`${id}-first`]
    if (isUserInteraction && moved !== undefined) changeAppearance({ splits: { ...useAppearance.getState().splits, [name]: moved } })
  }
  const remembered = first && second && share !== undefined ? { [`${id}-first`]: share, [`${id}-second`]: 100 - share } : undefined
  return (
    <Group orientation={orientation} defaultLayout={remembered} onLayoutChanged={remember}>
      {first && (
        <Panel
          id={`${id}-first`}
          defaultSize={firstSize}
          minSize={120}
          groupResizeBehavior={firstSize.endsWith('px') ? 'preserve-pixel-size' : 'preserve-relative-size'}
        >
          {first}
        </Panel>
      )}
      {first && second && <Separator className="divider" aria-label={`Resize ${name}`} />}
      {second && (
        <Panel id={`${id}-second`} minSize={80}>
          {second}
        </Panel>
      )}
    </Group>
  )
}
