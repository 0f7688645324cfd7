import type { ReactNode } from 'react'
import type { CommandId } from '../../shared/commands'
import { CommandItems } from '../shell/CommandItems'
import { useGraph } from '../state/hooks'
import { Menu, MenuChoices } from '../widgets/Menu'
import { canNarrowTo, useNarrowReports } from './reports'

const GROUPS: CommandId[][] = [
  ['copy-markdown', 'export-html', 'export-md', 'export-json', 'export-sarif'],
  ['export-svg', 'export-png'],
]

export function ExportMenu(): ReactNode {
  const scope = useGraph((graph) => graph.options.scope)
  const narrow = useNarrowReports()
  const choices = [
    { value: 'whole', label: 'The whole plan' },
    { value: 'narrow', label: `Only the ${scope.kind} in the graph` },
  ]
  return (
    <Menu title="Export a report or the graph" label="Export">
      {canNarrowTo(scope) && (
        <MenuChoices
          staysOpen
          value={narrow ? 'narrow' : 'whole'}
          options={choices}
          onChange={(value) => useNarrowReports.setState(value === 'narrow', true)}
        />
      )}
      <CommandItems groups={GROUPS} />
    </Menu>
  )
}
