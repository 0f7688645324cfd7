import { groupBy, uniqueBy } from '../base/collections'
import { listOf } from '../base/words'
import { IMPURE_FUNCTIONS } from '../eval/calls'
import type { Source } from '../eval/trace'
import { Uses, type Use } from '../eval/uses'
import { spanKey } from '../explain/reason'
import { stepsToUse } from '../explain/use-steps'
import { rangeOf, textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'

const CALLS_IMPURE = new RegExp(String.raw`\b(${[...IMPURE_FUNCTIONS].join('|')})\s*\(`)
const MAX_TOLD = 5

export type ImpureUse = Use & { source: Extract<Source, { kind: 'impure' }> }

/** Every argument of a managed resource that a function such as `timestamp()` reaches, unless `ignore_changes` covers it. */
export function impureUses(model: RootModel): ImpureUse[] {
  const files = new Set([...model.configuration.files.values()].filter(({ text }) => CALLS_IMPURE.test(text)))
  if (files.size === 0) return []
  const uses = new Uses(model)
  const callers = model.graph.nodes.filter(({ declaration, kind, module }) => {
    const span = kind === 'variable' ? module.call?.span : declaration?.span
    return span && files.has(span.file) && CALLS_IMPURE.test(textOf(span))
  })
  const resources = new Set(callers.flatMap((node) => (node.kind === 'resource' ? [node] : uses.candidatesFor(node))))
  return [...resources]
    .filter((node) => node.kind === 'resource' && uses.mayExist(node))
    .flatMap((node) => uses.of(node).filter((use): use is ImpureUse => use.source.kind === 'impure'))
}

export function changesEveryRun(model: RootModel): Finding[] {
  const isEditable = ({ source }: ImpureUse): boolean =>
    !model.graph.byAddress.get(source.owner.block)?.module.installed || source.owner.kind === 'variable'
  const byCall = groupBy(impureUses(model).filter(isEditable), ({ source }) => spanKey(source.span))
  return [...byCall.values()].flatMap((all): Finding[] => {
    const uses = uniqueBy(all, ({ consumer }) => consumer)
    const [first] = uses
    if (!first) return []
    const { owner, span, name } = first.source
    const isInline = owner.block === first.consumer.address
    const origin = isInline ? [] : [model.step(owner.block, `${owner.block} calls ${name}(), which gives a new value on every run`, [span])]
    const fed = listOf(
      uses.map(({ consumer, argument }) => `${argument} of ${consumer.address}`),
      2,
    )
    return [
      {
        rule: 'changes-every-run',
        severity: 'warning',
        summary: `${name}() feeds ${fed}, so no plan will ever be clean`,
        advice:
          'Add the argument to ignore_changes, or keep the value in state with a time_static or random_uuid resource. Silence this if the change is meant.',
        range: rangeOf(span),
        subject: first.consumer.address,
        steps: [...origin, ...uses.slice(0, MAX_TOLD).flatMap((use) => stepsToUse(model, use, owner.block, isInline ? [span] : []))],
      },
    ]
  })
}
