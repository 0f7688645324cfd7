import { GitCommitHorizontal } from 'lucide-react'
import type { ReactNode } from 'react'
import { placeOf } from '../../core/base/range'
import type { Edit } from '../../core/results/edit'
import { siteOf } from '../../core/results/edit-facts'
import { useRoot } from '../state/hooks'
import { Dotted } from '../widgets/Dotted'
import { dayOf } from '../widgets/format'
import { Place } from '../widgets/Place'
import { explainEdit } from './actions'
import { verdictOf } from './edits'

/** In a deleted file there is only the place where it was. */
export function EditPlace({ edit }: { edit: Edit }): ReactNode {
  const site = siteOf(edit)
  return site ? <Place range={site} /> : edit.oldRange && `was ${placeOf(edit.oldRange)}`
}

/** `brief` leaves the subject to the tooltip. */
export function CommitLine({ edit: { commit }, brief }: { edit: Edit; brief?: boolean }): ReactNode {
  return (
    <small className="commit-line muted" title={commit && `${commit.subject}\n${commit.author}, ${commit.date}\n${commit.hash}`}>
      <GitCommitHorizontal />
      {commit ? (
        <>
          <code>{commit.hash.slice(0, 7)}</code>
          {!brief && <q className="ellipsis">{commit.subject}</q>}
          <span className="ellipsis">{commit.author},</span>
          <time dateTime={commit.date}>{dayOf(commit.date)}</time>
        </>
      ) : (
        'not committed'
      )}
    </small>
  )
}

export function EditVerdict({ edit }: { edit: Edit }): ReactNode {
  const { tone, words } = verdictOf(edit)
  return <span className={`pill tone-${tone}`}>{words}</span>
}

/** Where an edit is and who made it. */
export function EditOrigin({ edit }: { edit: Edit }): ReactNode {
  const { selection } = useRoot()
  const site = siteOf(edit)
  return (
    <div className="edit-origin">
      <button className="subject-link mono" disabled={!site} onClick={() => site && selection.reveal(site)}>
        <EditPlace edit={edit} />
      </button>
      <CommitLine edit={edit} />
    </div>
  )
}

/** The edits that bear on a change without being among its causes. */
export function OtherEdits({ title, edits }: { title: string; edits: Edit[] }): ReactNode {
  const root = useRoot()
  if (edits.length === 0) return null
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {edits.map((edit, index) => (
        <div key={index} className="other-edit">
          <button onClick={() => explainEdit(root, edit)}>
            <Dotted text={edit.title} />
          </button>{' '}
          {edit.effect === 'rides' && <EditVerdict edit={edit} />}
          <EditOrigin edit={edit} />
          {edit.note && <small className="muted">{edit.note}</small>}
        </div>
      ))}
    </section>
  )
}
