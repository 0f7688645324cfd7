import type { ReactNode } from 'react'
import type { WorkspaceState } from '../../shared/api'
import { ask } from '../backend'
import { useQuery } from '../state/query'
import { attempt } from '../state/shell'
import { Menu, MenuChoices } from '../widgets/Menu'

/** Mounted each time the menu opens, which is when Git is asked again. */
function Choices({ base }: { base: string | null }): ReactNode {
  const { value: listed, problem } = useQuery('listReferences', {}, () => 0)
  const references = [...new Set([...(listed ?? []), ...(base === null ? [] : [base])])]
  return (
    <>
      <MenuChoices
        value={base ?? ''}
        options={[{ value: '', label: 'The last apply' }, ...references.map((value) => ({ value, label: value }))]}
        onChange={(chosen) => attempt(ask('setBase', { base: chosen || null }))}
      />
      {!listed && <p className="menu-note muted">{problem ? `${problem.title} ${problem.advice}` : 'Listing branches and tags…'}</p>}
    </>
  )
}

export function BaseMenu({ workspace: { base } }: { workspace: WorkspaceState }): ReactNode {
  return (
    <Menu
      title="Review the edits since a branch or tag"
      label={
        <>
          <span className="muted">since</span> {base ?? 'last apply'}
        </>
      }
    >
      <Choices base={base} />
    </Menu>
  )
}
