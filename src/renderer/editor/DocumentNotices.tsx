import { lazy, Suspense, useState, type ReactNode } from 'react'
import type { Draft } from '../../shared/api'
import { download } from '../export/download'
import { useDocuments, useFolder } from '../state/hooks'
import { attempt, useShell } from '../state/shell'
import { Banner } from '../widgets/Banner'
import { splitPath } from '../widgets/format'
import { Modal } from '../widgets/Modal'
import { conflictOf, isDirty, isUnsent, type Document } from './document'

const DiffEditor = lazy(() => import('./DiffEditor'))

function Action({ label, run }: { label: string; run: () => Promise<unknown> | void }): ReactNode {
  return (
    <button className="button" onClick={() => attempt(run())}>
      {label}
    </button>
  )
}

interface CompareProps {
  document: Document
  other: { label: string; text: string }
  detail: string
  /** The choices. */
  children: ReactNode
}

function Compare({ document: { path, text }, other, detail, children }: CompareProps): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <>
      <button className="button primary" onClick={() => setOpen(true)}>
        Compare
      </button>
      {open && (
        <Modal wide title={`Two versions of ${path}`} detail={detail} onClose={() => setOpen(false)}>
          <div className="file-diffs two-versions">
            <header>
              <strong>{other.label}</strong>
              <strong>Mine</strong>
            </header>
            <Suspense>
              <DiffEditor sideBySide path={path} before={other.text} after={text} />
            </Suspense>
          </div>
          <footer>
            <Action label="Cancel" run={() => setOpen(false)} />
            {children}
          </footer>
        </Modal>
      )}
    </>
  )
}

function ChangedOnDisk({ document }: { document: Document }): ReactNode {
  const { documents } = useFolder()
  const { path, disk } = document
  const choices = (
    <>
      <Action label="Load from disk" run={() => documents.revert(path)} />
      <Action label="Overwrite with mine" run={() => documents.save(path, disk.version)} />
    </>
  )
  return (
    <Banner tone="warning" title={`${path} changed on disk`} advice="It cannot be saved until you choose a version.">
      <Compare
        document={document}
        other={{ label: 'On disk', text: disk.text }}
        detail="Undo reverses loading from disk. Overwriting cannot be undone."
      >
        {choices}
      </Compare>
      {choices}
    </Banner>
  )
}

function Deleted({ document: { path, disk } }: { document: Document }): ReactNode {
  const { documents } = useFolder()
  return (
    <Banner tone="warning" title={`${path} was deleted`}>
      <Action label="Close" run={() => documents.close(path)} />
      <Action label="Save it again" run={() => documents.save(path, disk.version)} />
    </Banner>
  )
}

function OtherDraft({ document, draft }: { document: Document; draft: Draft }): ReactNode {
  const { documents } = useFolder()
  const { path } = document
  return (
    <Banner
      tone="info"
      title={`${path} has other unsaved edits`}
      advice="They were made in another tab or window. The graph follows the latest."
    >
      <Compare
        document={document}
        other={{ label: 'The other edits', text: draft.text }}
        detail="Switching keeps both. A tab that is still open keeps its edits, even if you discard them here."
      >
        <Action label="Discard the other edits" run={() => documents.discardOther(path, draft)} />
        <Action label="Switch to the other edits" run={() => documents.switchTo(path, draft)} />
      </Compare>
    </Banner>
  )
}

function Offline({ document: { path, text, saveMissed } }: { document: Document }): ReactNode {
  const kept = useDocuments((state) => state.browserKeepsEdits)
  return (
    <Banner
      tone={saveMissed ? 'error' : 'warning'}
      title={saveMissed ? `${path} was not saved` : 'Only this browser has these edits'}
      advice={
        kept
          ? 'Your edits return when you open Whyform on the same port.'
          : 'The browser cannot store your edits, so they end with this page.'
      }
    >
      <Action label="Download a copy" run={() => download(splitPath(path).name, new Blob([text]))} />
    </Banner>
  )
}

/** What stands between the document's text and the disk. */
export function DocumentNotices({ document }: { document: Document }): ReactNode {
  const { documents } = useFolder()
  const connected = useShell((shell) => shell.connected)
  const { path, text, otherDrafts } = document
  const conflict = conflictOf(document)
  const missed = document.saveMissed && (isDirty(document) || conflict !== null)
  const other = otherDrafts.find((draft) => draft.text !== text)
  if (!connected) return (missed || (isDirty(document) && isUnsent(document))) && <Offline document={document} />
  return (
    <>
      {conflict === 'changed' && <ChangedOnDisk document={document} />}
      {conflict === 'deleted' && <Deleted document={document} />}
      {missed && !conflict && (
        <Banner tone="error" title={`${path} was not saved`} advice="The connection was lost, and is back.">
          <Action label="Save now" run={() => documents.save(path)} />
        </Banner>
      )}
      {other && <OtherDraft key={other.author} document={document} draft={other} />}
    </>
  )
}
