import type { ReactNode } from 'react'
import { predicateOf } from '../../core/base/actions'
import { counted } from '../../core/base/words'
import { keySuffixesOf } from '../../core/config/address'
import { aimsAt } from '../../core/fix/relevance'
import { wordsOf } from '../../core/report/editor/words'
import type { Edit } from '../../core/results/edit'
import { editOf } from '../../core/results/edit-facts'
import { causeIdsOf, changeIdOf } from '../../core/results/identity'
import { stepsOf, type Change, type PlanResult } from '../../core/results/plan-result'
import { ProviderChoice } from '../details/ProviderChoice'
import { StepList } from '../details/StepList'
import { AboutReaders } from '../downstream/AboutReaders'
import { FixOffers } from '../fixes/FixOffers'
import { PredictionTag } from '../prediction/marks'
import { useGraph, useShown, useRoot } from '../state/hooks'
import { attempt } from '../state/shell'
import { Menu, MenuChoices } from '../widgets/Menu'
import { explainChange, findChange } from './actions'
import { AttributeDiff } from './AttributeDiff'
import { EditOrigin, OtherEdits } from './EditFacts'
import { BaseMark, CauseMarks, ChangeMarks } from './marks'

const MAX_INSTANCES = 200

/** Instances of one block differ only in these. */
function keysOf({ address, deposed }: Change): string {
  const keys = keySuffixesOf(address).join(' ') || address
  return deposed === undefined ? keys : `${keys} (deposed ${deposed})`
}

function Instances({ plan, change }: { plan: PlanResult; change: Change }): ReactNode {
  const root = useRoot()
  const instances = plan.changes.filter(({ block }) => block === change.block)
  if (instances.length < 2) return null
  const options = instances
    .slice(0, MAX_INSTANCES)
    .map((each) => ({ value: changeIdOf(each), label: `${keysOf(each)}: ${wordsOf(each.action, each.foreseen)}` }))
  return (
    <span className="subject-tools">
      <Menu title="Explain another instance" label={counted(instances.length, 'instance')}>
        <MenuChoices value={changeIdOf(change)} options={options} onChange={(id) => attempt(explainChange(root, id))} />
      </Menu>
    </span>
  )
}

function Chains({ plan, change }: { plan: PlanResult; change: Change }): ReactNode {
  const scope = useGraph((graph) => graph.options.scope)
  // The story starts with the cause in the picture.
  const drawn = scope.kind === 'cause' ? causeIdsOf(plan).indexOf(scope.id) : -1
  const causes = [...new Set(change.chains.map(({ cause }) => cause))].toSorted((a, b) => Number(b === drawn) - Number(a === drawn))
  if (causes.length === 0) return <p className="muted">Whyform found no cause for this change.</p>
  return causes.map((index, position) => {
    const cause = plan.causes[index]
    const edit = cause && editOf(plan, cause)
    return (
      cause && (
        <section key={index}>
          <p className="cause-facts chain-title">
            <span className="muted">{position === 0 ? 'Cause' : 'Another cause'}</span> {cause.title} <CauseMarks cause={cause} />
          </p>
          {edit && <EditOrigin edit={edit} />}
          <StepList steps={stepsOf(plan, change, index)} drawn={change.attributes.flatMap(({ diff }) => diff ?? [])} />
        </section>
      )
    )
  })
}

function otherEditsOf({ causes, edits }: PlanResult, change: Change): Edit[] {
  const told = new Set(change.chains.map(({ cause }) => causes[cause]?.edit))
  return (change.edits ?? []).flatMap((index) => (told.has(index) ? [] : (edits?.[index] ?? [])))
}

export function AboutChange({ id }: { id: string }): ReactNode {
  const plan = useShown()
  const change = plan && findChange(plan, id)
  if (!change) return <p className="muted">The latest plan no longer changes {id}.</p>
  return (
    <>
      <header>
        <h2>
          {change.foreseen ? 'Why' : 'Why is'} <span className="mono">{id}</span>{' '}
          <span className={`tone-${change.action}`}>
            {change.foreseen ? predicateOf(change.action, change.foreseen) : wordsOf(change.action)}
          </span>
          {!change.foreseen && '?'}
        </h2>
        <PredictionTag />
        {change.knockOn && <span className="subject-tag">knock-on</span>}
        {change.uncertain && <span className="pill tone-warning">uncertain</span>}
        <ChangeMarks changes={[change]} />
        {change.onBase && <BaseMark />}
        {change.provider && <span className="subject-tag mono">{change.provider}</span>}
        <Instances plan={plan} change={change} />
      </header>
      <FixOffers belongs={aimsAt(stepsOf(plan, change))} />
      {plan.outputs.includes(change) && <AboutReaders plan={plan} />}
      <div className="why-columns">
        <div>
          <Chains plan={plan} change={change} />
          <OtherEdits title="Other edits that reach it" edits={otherEditsOf(plan, change)} />
          <ProviderChoice address={change.block} />
        </div>
        {(change.attributes.length > 0 || change.reason) && (
          <section>
            {change.attributes.length > 0 && <h3>{change.foreseen ? 'What would change' : 'What changes'}</h3>}
            <AttributeDiff attributes={change.attributes} />
            {change.reason && (
              <p className="muted">
                {change.foreseen ? 'Reason' : 'Terraform’s reason'}: {change.reason}
              </p>
            )}
          </section>
        )}
      </div>
    </>
  )
}
