import { whereFrom } from '../explain/provenance'
import type { RootModel } from '../model/root-model'
import type { ValueCopy, ValueMatches, ValuePage, ValuePath, ValueSteps, ValueSubject } from '../results/value'
import type { Secrets } from '../secrets/secrets'
import { formerOf } from './before'
import type { LiveFacts } from './facts'
import { Part } from './parts'
import type { Evaluated, ValueScope } from './scope'
import { resolveSubject, scopeOf } from './subject'
import { usesOfPart } from './uses'

interface PartName {
  subject: ValueSubject
  path: ValuePath
}

interface PartQueries {
  valuePage(asked: PartName & { offset: number; limit: number }): ValuePage | null
  valueSearch(asked: { subject: ValueSubject; text: string }): ValueMatches | null
  valueCopy(asked: PartName & { format: 'hcl' | 'json' }): ValueCopy | null
  valueOrigin(asked: PartName): ValueSteps | null
  valueUses(asked: PartName): ValueSteps | null
}

type Opened = { evaluated: Evaluated; whole: Part } | undefined

/** The pane asks many questions of one subject in a row. */
const latest = new WeakMap<ValueScope, { key: string; secrets: Secrets; opened: Opened }>()

function open(scope: ValueScope, subject: ValueSubject): Opened {
  const key = JSON.stringify(subject)
  const { secrets } = scope.model
  const last = latest.get(scope)
  if (last?.key !== key || last.secrets !== secrets) {
    const evaluated = resolveSubject(scope, subject)
    latest.set(scope, {
      key,
      secrets,
      opened: evaluated && { evaluated, whole: new Part(scope, evaluated.value, formerOf(scope, evaluated, evaluated.where)) },
    })
  }
  return latest.get(scope)?.opened
}

/** What the Value pane asks about the parts of a value. */
export function partQueries(model: RootModel, facts: LiveFacts | undefined): PartQueries {
  const opened = (subject: ValueSubject): Opened => open(scopeOf(model, facts), subject)
  const partAt = ({ subject, path }: PartName): Part | undefined => opened(subject)?.whole.at(path)
  return {
    valuePage: (asked) => partAt(asked)?.page(asked.offset, asked.limit) ?? null,
    valueSearch: ({ subject, text }) => opened(subject)?.whole.search(text) ?? null,
    valueCopy: (asked) => partAt(asked)?.copy(asked.format) ?? null,
    valueOrigin(asked) {
      const [part, evaluator] = [partAt(asked), opened(asked.subject)?.evaluated.context.evaluator]
      return part && evaluator ? { steps: whereFrom(model, evaluator, part.value), notes: [] } : null
    },
    valueUses(asked) {
      const { subject, path } = asked
      const evaluated = opened(subject)?.evaluated
      if (!evaluated || !partAt(asked)) return null
      const readings: [ValueScope, Evaluated][] = [[scopeOf(model, facts), evaluated]]
      // What is unknown until apply keeps only the origins that make it so. Without the plan it keeps them all.
      const source = scopeOf(model, undefined)
      const unplanned = facts && sameInstanceIn(source, subject, evaluated)
      if (unplanned) readings.push([source, unplanned])
      return usesOfPart(readings, path, subject.kind === 'typed')
    },
  }
}

/** An instance that only the plan gives is missing from the source's scope. */
function sameInstanceIn(source: ValueScope, subject: ValueSubject, { context }: Evaluated): Evaluated | undefined {
  if (![...source.instancesOf(context.scope.module)].some(({ address }) => address === context.scope.address)) return undefined
  const evaluated = resolveSubject(source, subject)
  return evaluated?.context.owner.address === context.owner.address ? evaluated : undefined
}
