import { once } from '../base/collections'
import { childOf, valueAt, type Json, type Path } from '../base/json'
import type { SourceEdit } from '../edits/compare'
import { argumentNamesOf } from '../eval/body'
import type { Evaluator } from '../eval/evaluator'
import { sourcesOf, type Found } from '../eval/sources'
import { ignoredPathsOf } from '../eval/uses'
import { blankIn, isNull, traceOf, type Value } from '../eval/value'
import { textOf, type Span } from '../hcl/source'
import type { InstanceChange, StateInstance } from '../plan/types'
import type { DifferenceInSource } from './attributes'
import type { Match, Question } from './blame'
import { isEmpty } from './differences'
import type { Facts } from './facts'
import { knownSourcesOf } from './flows'
import type { Past } from './pasts'
import { descend, GAP, gives, printOf } from './prints'
import { isCosmetic } from './value-diff'

const IGNORED = 'ignored'

export function argumentNames(facts: Facts, instance: InstanceChange | StateInstance, ...evaluators: Evaluator[]): string[] {
  const bodies = evaluators.flatMap((evaluator) => facts.declarationOf(instance, evaluator)?.resource.body ?? [])
  return [...new Set(bodies.flatMap((body) => argumentNamesOf(body)))]
}

export function isIgnoredIn(facts: Facts, change: InstanceChange, path: Path, evaluator: Evaluator): boolean {
  const resource = facts.declarationOf(change, evaluator)?.resource
  return resource !== undefined && ignoredPathsOf(resource).some((each) => each.every((key, at) => String(key) === String(path[at] ?? key)))
}

/** Whether every argument that an old version gives otherwise than today's source is as the state has it. */
export function fitsState(facts: Facts, change: InstanceChange, past: Past): boolean {
  const [old, today] = [past.evaluator(), facts.before()]
  const states = [change.before, facts.driftAt(change.address)?.before ?? change.before]
  return (
    facts.declarationOf(change, old) !== undefined &&
    argumentNames(facts, change, old, today).every((name) => {
      const value = facts.argument(change, name, old)
      if (!value || isNull(value) || blankIn(value) || printOf(value) === printOf(facts.argument(change, name, today))) return true
      return isIgnoredIn(facts, change, [name], old) || states.some((state) => gives(value, childOf(state, name)))
    })
  )
}

function dataSourcesIn(facts: Facts, found: Found[]): StateInstance[] {
  const addresses = new Set(found.flatMap(({ source }) => (source.kind === 'attribute' ? source.instance : [])))
  return [...addresses].flatMap((address) => facts.plan.priorState.get(address) ?? []).filter(({ key }) => key.startsWith('data.'))
}

/** Asks which edits made one attribute differ. A list is held against the state as a whole, since a set's elements have no places. */
export function valueQuestion(facts: Facts, { subject, difference, evaluate, argumentPath, planned }: DifferenceInSource): Question {
  const { path, valuePath, kind, before, after } = difference
  const inList = path.findIndex((key) => typeof key === 'number')
  const unit = inList < 0 ? path : path.slice(0, inList)
  const change = facts.changeAt(subject.address)
  const unitIn = (evaluator: Evaluator): Value | undefined => descend(evaluate(evaluator), unit.slice(argumentPath.length))
  const sources = (evaluator: Evaluator): Found[] => {
    const value = (inList < 0 ? undefined : descend(evaluate(evaluator), valuePath)) ?? unitIn(evaluator)
    const whole = value ?? descend(evaluate(evaluator), unit.slice(argumentPath.length, -1))
    return !whole ? [] : evaluator === facts.after ? knownSourcesOf(facts, traceOf(whole)) : sourcesOf(traceOf(whole), true)
  }
  // The state holds only a data source's new answer, so an edit to its arguments shows in them alone.
  const dataSources = once(() => dataSourcesIn(facts, sources(facts.after)))
  const dataPrint = (evaluator: Evaluator): string =>
    dataSources()
      .flatMap((data) =>
        argumentNames(facts, data, evaluator)
          .toSorted()
          .map((name) => name + printOf(facts.argument(data, name, evaluator))),
      )
      .join()
  const isIgnored = (evaluator: Evaluator): boolean =>
    change?.action === 'update' && isIgnoredIn(facts, change, path, evaluator) && !isIgnoredIn(facts, change, path, facts.after)
  const printAt = (part: (evaluator: Evaluator) => Value | undefined) => (evaluator: Evaluator) =>
    change && !facts.declarationOf(change, evaluator)
      ? GAP
      : (isIgnored(evaluator) ? IGNORED : '') + printOf(part(evaluator)) + dataPrint(evaluator)

  const states = [planned.before, facts.driftAt(subject.address)?.before].flatMap((state) =>
    state === undefined ? [] : [valueAt(state, unit)],
  )
  const exactly = isCosmetic(before, after)
  // Some providers store a hash or another form of what they are given.
  const isTransformed = once(
    () => kind !== 'unknown' && !blankIn(unitIn(facts.after) ?? NOTHING) && !gives(unitIn(facts.after), valueAt(planned.after, unit)),
  )
  const match = (evaluator: Evaluator): Match => {
    if (change && !facts.declarationOf(change, evaluator)) return 'no'
    const value = unitIn(evaluator)
    const isUnset = !value || isNull(value)
    const differs = printOf(value) !== printOf(unitIn(facts.before()))
    // What a nested block leaves out matches anything, so an argument that was removed from one must be seen in the old.
    const hasRemoved =
      inList < 0 || difference.value || typeof before === 'object' || isEmpty(before) || printOf(value).includes(String(before))
    const part = inList < 0 ? value : descend(evaluate(evaluator), valuePath)
    if (differs && hasRemoved && !(part && blankIn(part)) && states.some((state) => gives(value, state, exactly))) return 'exact'
    if (isIgnored(evaluator)) return 'ignored'
    if (differs && isUnset && unit.length === 1 && typeof before !== 'object' && !subject.block.includes('terraform_data.'))
      return 'plausible'
    const cannotTell =
      (value && blankIn(value) === 'opaque') || (!isUnset && isTransformed()) || dataPrint(evaluator) !== dataPrint(facts.before())
    return cannotTell ? 'unsure' : 'no'
  }
  return {
    block: subject.block,
    print: printAt(unitIn),
    finePrint: inList < 0 ? undefined : printAt((evaluator) => descend(evaluate(evaluator), valuePath)),
    match,
    fitsRest: (past) => !change || fitsState(facts, change, past),
    sources,
    shows: (edit) => isShownIn(edit, before, after),
  }
}

const NOTHING: Value = { type: 'scalar', scalar: null, trace: { kind: 'all', parts: [] } }

/** Whether the words that an edit takes out are more frequent in the old value, and those that it puts in are in the new. */
function isShownIn({ span, oldSpan }: SourceEdit, before: Json | undefined, after: Json | undefined): boolean {
  const textsIn = (written: Span | undefined): string[] => {
    const text = written ? textOf(written) : ''
    const quoted = Array.from(text.matchAll(/"([^"$\\]+)"/g), ([, inner = '']) => inner)
    return quoted.length > 0 ? quoted : /^[\w.:/-]+$/.test(text) ? [text] : []
  }
  const surplus = (text: string): number =>
    String(JSON.stringify(after)).split(text).length - String(JSON.stringify(before)).split(text).length
  const [gone, come] = [textsIn(oldSpan), textsIn(span)]
  const [lost, gained] = [gone.filter((text) => !come.includes(text)), come.filter((text) => !gone.includes(text))]
  return (
    lost.length + gained.length > 0 &&
    lost.every((text) => surplus(text) < 0 || gained.some((other) => other.includes(text))) &&
    gained.every((text) => surplus(text) > 0 || lost.some((other) => other.includes(text)))
  )
}
