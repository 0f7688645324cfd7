import { listOf } from '../base/words'
import { textOfScalar } from '../eval/convert'
import { holdsSecret } from '../eval/marks'
import { sourcesOf } from '../eval/sources'
import type { Source, Trace } from '../eval/trace'
import { blank, blankIn, elementsOf, routed, shapeOf, traceOf, type Value } from '../eval/value'
import { showPath } from '../explain/show'
import type { RootModel } from '../model/root-model'
import type { ValueStatus } from '../results/value'

const MOST_CAUSES = 3

/** Whether no more may be said of a value than that it is sensitive. A collection that merely holds a secret may show its other parts. */
export function isConcealed(model: RootModel, value: Value, mayHide: boolean = model.hides(value)): boolean {
  const { secrets } = model
  if (value.type === 'scalar') return mayHide || (value.scalar !== null && secrets.taints(textOfScalar(value.scalar)))
  if (value.type === 'map') for (const key of value.entries.keys()) if (secrets.taints(key)) return true
  const elements = elementsOf(value)
  // A set's order and size tell of its members.
  if (!mayHide || !elements || value.type === 'set') return mayHide
  const hides = (trace: Trace): boolean => model.hides(blank('opaque', trace))
  if (hides(shapeOf(value))) return true
  const parts = Array.from(elements.values(), (element) => routed(element, value.route))
  if (value.type === 'map' && parts.some(({ keyTrace }) => keyTrace && hides(keyTrace))) return true
  // What is written out on its way to a sensitive place has no mark yet.
  return !holdsSecret(value) && parts.every((part) => isConcealed(model, part))
}

function causesOf(value: Value, nameOf: (source: Source) => string | false): string[] {
  return [...new Set(sourcesOf(traceOf(value), true).flatMap(({ source }) => nameOf(source) || []))]
}

function attributeName({ instance, path }: Source & { kind: 'attribute' }): string {
  return path.length === 0 ? instance : `${instance}.${showPath(path)}`
}

/** Why a value that is not concealed, or some part of it, is not known. `isSettled` says that another plan would tell no more. */
export function gapIn(value: Value, isSettled: boolean): { status: ValueStatus; reason: string } | undefined {
  const type = blankIn(value)
  if (!type) return undefined
  if (type === 'error') return { status: 'fails', reason: 'Evaluating it is an error.' }
  const named = (names: string[]): string => listOf(names, MOST_CAUSES)
  if (type === 'unknown') {
    const causes = causesOf(value, (source) =>
      source.kind === 'impure' ? `${source.name}()` : source.kind === 'attribute' && source.unknown && attributeName(source),
    )
    return { status: 'after-apply', reason: `Known after apply${causes.length > 0 ? `, because of ${named(causes)}` : ''}.` }
  }
  const unset = causesOf(value, (source) => source.kind === 'input' && source.value === undefined && !isSettled && source.owner.address)
  const unread = causesOf(value, (source) =>
    source.kind === 'instances'
      ? source.address
      : source.kind === 'attribute' && source.path.length === 0 && !source.unknown && source.instance,
  )
  if (!isSettled && unread.length > 0) return { status: 'needs-plan', reason: `It needs a plan, which gives ${named(unread)}.` }
  if (unset.length > 0) return { status: 'uncomputable', reason: `No default or variable file sets ${named(unset)}.` }
  const files = causesOf(value, (source) => source.kind === 'file' && source.value === undefined && source.path)
  const timed = causesOf(value, (source) => source.kind === 'impure' && `${source.name}()`)
  const around = causesOf(value, (source) => source.kind === 'surroundings' && source.value === undefined && source.name)
  const inputs = [...timed, ...around, ...files, ...unread]
  return {
    status: 'uncomputable',
    reason:
      inputs.length > 0
        ? `Whyform cannot compute it. It rests on ${named(inputs)}.`
        : 'Whyform cannot compute it. It may rest on a provider’s function, a module that is not installed, or a name that is not declared.',
  }
}
