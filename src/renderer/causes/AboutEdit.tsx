import type { ReactNode } from 'react'
import { ACTION_SYMBOLS } from '../../core/base/actions'
import { counted } from '../../core/base/words'
import type { EditEffect } from '../../core/results/edit'
import { changeIdOf } from '../../core/results/identity'
import { PredictionTag } from '../prediction/marks'
import { useShown, useRoot } from '../state/hooks'
import { attempt } from '../state/shell'
import { explainChange } from './actions'
import { EditOrigin, EditVerdict } from './EditFacts'
import { editIdsOf } from './edits'
import { BaseMark } from './marks'

const MAX_LISTED = 100

const MEANINGS: Partial<Record<EditEffect, string>> = {
  none: 'No change in this plan comes from this edit.',
  rides: 'It alters only what is being replaced for another reason.',
}

/** An edit that is the cause of no change. */
export function AboutEdit({ id }: { id: string }): ReactNode {
  const root = useRoot()
  const plan = useShown()
  const edit = plan?.edits?.[editIdsOf(plan).indexOf(id)]
  if (!plan || !edit) return <p className="muted">The latest plan no longer has this edit.</p>
  const changes = edit.changes.flatMap((index) => plan.changes[index] ?? [])
  return (
    <>
      <header>
        <h2>{edit.title}</h2>
        <span className="cause-facts">
          <PredictionTag />
          <EditVerdict edit={edit} />
          {edit.onBase && <BaseMark />}
        </span>
      </header>
      <EditOrigin edit={edit} />
      <p>
        {MEANINGS[edit.effect]} {edit.note}
      </p>
      <ul className="plain-list">
        {changes.slice(0, MAX_LISTED).map((change) => (
          <li key={changeIdOf(change)}>
            <b className={`mono tone-${change.action}`}>{ACTION_SYMBOLS[change.action]}</b>{' '}
            <button className="subject-link mono" onClick={() => attempt(explainChange(root, changeIdOf(change)))}>
              {changeIdOf(change)}
            </button>
          </li>
        ))}
        {changes.length > MAX_LISTED && <li className="muted">and {counted(changes.length - MAX_LISTED, 'more change')}</li>}
      </ul>
    </>
  )
}
