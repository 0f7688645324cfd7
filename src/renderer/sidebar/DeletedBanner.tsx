import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { TRASH_DAYS } from '../../shared/paths'
import { useFiles, useFolder } from '../state/hooks'
import { attempt } from '../state/shell'
import { Banner } from '../widgets/Banner'

export function DeletedBanner(): ReactNode {
  const { files } = useFolder()
  const deleted = useFiles((state) => state.deleted)
  return (
    deleted && (
      <Banner
        tone="info"
        title={`Deleted ${deleted.path}`}
        advice={`“Restore a deleted file” in the palette has it for ${TRASH_DAYS} days.`}
      >
        <button className="button" onClick={() => attempt(files.restore(deleted))}>
          Undo
        </button>
        <button className="icon-button" aria-label="Dismiss" onClick={() => files.store.setState({ deleted: null })}>
          <X />
        </button>
      </Banner>
    )
  )
}
