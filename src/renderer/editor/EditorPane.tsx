import { Lock, TriangleAlert, X } from 'lucide-react'
import { lazy, Suspense, useEffect, useRef, type ReactNode } from 'react'
import { afterFirstPicture } from '../graph/first-picture'
import { useDocuments, useFolder, useRoot, useSelection, useWorkspace } from '../state/hooks'
import { attempt } from '../state/shell'
import { Empty } from '../widgets/Empty'
import { splitPath } from '../widgets/format'
import { conflictOf, isDirty, type Document } from './document'
import { DocumentNotices } from './DocumentNotices'
import './editor.css'

// Monaco is most of the renderer's weight, and the graph should not wait for it.
const CodeEditor = lazy(() => afterFirstPicture().then(() => import('./CodeEditor')))

function Tab({ document, active }: { document: Document; active: boolean }): ReactNode {
  const { documents } = useFolder()
  const { path } = document
  const { folder, name } = splitPath(path)
  const isInRoot = useWorkspace(({ root }) => root === folder)
  const dirty = isDirty(document)
  const element = useRef<HTMLLIElement>(null)
  const close = (): void => attempt(documents.close(path))
  useEffect(() => {
    if (active) element.current?.scrollIntoView({ inline: 'nearest', block: 'nearest' })
  }, [active, dirty])
  return (
    <li ref={element} className="editor-tab" data-tab={path} data-dirty={dirty}>
      <button
        title={path}
        aria-current={active}
        onClick={() => attempt(documents.open(path))}
        onAuxClick={(event) => event.button === 1 && close()}
      >
        {document.readOnly && <Lock aria-label="Read-only" />}
        {conflictOf(document) && <TriangleAlert className="tone-warning" aria-label="Changed on disk" />}
        <span className="ellipsis">{name}</span>
        {folder && !isInRoot && <small className="muted ellipsis">{splitPath(folder).name}</small>}
        {dirty && <span className="dot" role="img" aria-label="Unsaved" />}
      </button>
      <button className="icon-button" aria-label={`Close ${path}`} onClick={close}>
        <X />
      </button>
    </li>
  )
}

/** Says why nothing was selected. Only the latest request counts, and only until the user moves on. */
function GoneNotice({ path }: { path: string }): ReactNode {
  const { positions } = useRoot()
  const range = useSelection(({ revealed, cursor }) => (cursor === null && !revealed?.unasked ? revealed?.range : undefined))
  const isGone = useDocuments(() => range?.filename === path && !positions.of(range))
  return (
    isGone && (
      <p className="note" role="status">
        That text has been changed or removed since the plan.
      </p>
    )
  )
}

export function EditorPane(): ReactNode {
  const { panes } = useFolder()
  const { documents, tabs, active } = useDocuments()
  const open = tabs.flatMap((path) => documents.get(path) ?? [])
  const shown = open.find(({ path }) => path === active)
  const installed = useWorkspace((workspace) =>
    workspace.overview?.moduleDirs.some((dir) => dir.installed && active?.startsWith(`${dir.path}/`)),
  )
  return (
    <section className="pane" aria-label="Editor">
      <ul className="pane-header editor-tabs" aria-label="Open files">
        {open.map((document) => (
          <Tab key={document.path} document={document} active={document === shown} />
        ))}
      </ul>
      {shown && <DocumentNotices key={shown.path} document={shown} />}
      {shown && <GoneNotice path={shown.path} />}
      {shown?.readOnly && (
        <p className="note">
          {installed
            ? 'Read-only, because init replaces this module. Change it at its source.'
            : 'Read-only: it is protected, or is not valid UTF-8.'}
        </p>
      )}
      {shown ? (
        <Suspense>
          <CodeEditor path={shown.path} readOnly={shown.readOnly} />
        </Suspense>
      ) : (
        <Empty title="No file is open" advice="Click an edge in the graph to land on the line that made it.">
          <button className="button" onClick={() => panes.showSidebar('files')}>
            Browse files
          </button>
        </Empty>
      )}
    </section>
  )
}
