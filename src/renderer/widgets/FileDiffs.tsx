import { lazy, Suspense, useState, type ReactNode } from 'react'
import type { FileEdit } from '../../core/results/fix'
import { TabbedPane } from './TabbedPane'

const DiffEditor = lazy(() => import('../editor/DiffEditor'))

export function FileDiffs({ files }: { files: FileEdit[] }): ReactNode {
  const [chosen, setChosen] = useState('')
  const tabs = files.map((file) => ({
    id: file.path,
    title: file.path,
    content: (
      <Suspense>
        <DiffEditor {...file} />
      </Suspense>
    ),
  }))
  const active = tabs.find(({ id }) => id === chosen) ?? tabs[0]
  return (
    active && (
      <div className="file-diffs">
        <TabbedPane label="Files" tabs={tabs} active={active.id} onChange={setChosen} />
      </div>
    )
  )
}
