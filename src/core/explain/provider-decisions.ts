import type { Path } from '../base/json'
import { providerOfNode } from '../model/providers'
import type { Blame } from './blame'
import { editReasons, type Ending } from './edit-steps'
import type { Facts } from './facts'
import { subjectStep, type CauseOrigin, type Reason, type Subject } from './reason'

/** The reasons for a difference in something that the source does not set, and that no old version is known to have set. */
export function providerReasons(
  facts: Facts,
  blame: Blame,
  subject: Subject,
  what: string,
  ending: Ending,
  common: { path?: Path; decisive: boolean },
): Reason[] {
  const node = facts.model.graph.byAddress.get(subject.block)
  const provider = node && providerOfNode(facts.model, node)?.address
  const isItsProvider = (name: string): boolean => provider?.includes(`/${name.split('/').slice(-2).join('/')}"`) === true
  const upgrade = blame.latest(({ holder }) => holder.kind === 'lock' && isItsProvider(holder.provider))
  if (upgrade) return editReasons(facts, blame, subject, upgrade, () => [], ending, common)

  const span = ending.fallback
  const tell: Reason['tell'] = () => {
    const isRecorded =
      span !== undefined && (node?.module.installed === true ? !blame.pasts.all().next().done : blame.pasts.records(span.file.name))
    const origin: CauseOrigin = isRecorded
      ? { key: `provider ${subject.block}`, kind: 'provider', title: `The provider changes ${subject.block} by itself`, span }
      : {
          key: `unset ${subject.block} ${what}`,
          kind: 'edit',
          title: `${what} is no longer set on ${subject.block}`,
          span,
          uncertain: true,
        }
    const note = isRecorded
      ? `No known version of the source sets ${what} to what the state holds.`
      : 'The source does not set it. With no old source, Whyform cannot tell whether it was removed or the provider decided by itself.'
    return {
      origin,
      steps: [subjectStep(subject, ending.why(), span ? [span] : [], { note, uncertain: origin.uncertain, diff: ending.diff?.() })],
    }
  }
  return [{ subject, ...common, tell }]
}
