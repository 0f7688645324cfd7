import { cached } from '../base/collections'
import { maskAt, type Mask, type Path } from '../base/json'
import type { Resource } from '../config/types'
import type { Instance } from '../plan/types'
import { argumentNamesOf, argumentValue } from './body'
import type { Evaluator } from './evaluator'
import { instanceContext } from './expansion'
import { NONSENSITIVE, SENSITIVE } from './marks'
import type { ModuleInstance } from './module-instance'
import { HIDDEN, type Marking, type Trace } from './trace'
import { partAt, shapeOf, traceOf, type Value } from './value'

const COPY: Marking = { kind: 'marking', adds: HIDDEN }

/**
 * The marks on each attribute of one instance. A plan's mask gives Terraform's. But `terraform_data` copies its input to its output
 * without the mark, so an attribute is also hidden if the argument that set it is. With `stateMarks`, the mask is a prediction's,
 * which covers whole arguments: it hides them, and their own values say which parts are marked.
 */
export function attributeMarks(
  evaluator: Evaluator,
  scope: ModuleInstance,
  resource: Resource,
  { index }: Instance,
  mask: Mask,
  stateMarks: Mask,
): (path: Path, isLeaf: boolean) => Marking | undefined {
  const written = new Set(argumentNamesOf(resource.body))
  const values = new Map<string, Value | undefined>()
  const argument = (name: string): Value | undefined =>
    cached(values, name, () => evaluator.run(() => argumentValue(resource.body, name, instanceContext(evaluator, scope, resource, index))))
  return (path, isLeaf) => {
    const [first, ...rest] = path
    const partsOf = (name: string): Trace[] => {
      const whole = argument(name)
      const part = whole && partAt(whole, rest)
      return part ? [isLeaf ? traceOf(part) : shapeOf(part)] : []
    }
    if (stateMarks !== undefined && maskAt(mask, path) === true && written.has(String(first))) {
      // A provider marks some attributes whatever they are given.
      const isKept = resource.type !== 'terraform_data' && maskAt(stateMarks, path) === true
      return isKept ? SENSITIVE : { ...COPY, like: () => partsOf(String(first)) }
    }
    // Terraform drops the mark of another root's output, so one that is marked here is only to be hidden.
    if (maskAt(mask, path) === true) return first === 'outputs' && resource.type === 'terraform_remote_state' ? COPY : SENSITIVE
    const name = first === 'output' && resource.type === 'terraform_data' ? 'input' : String(first)
    if (maskAt(mask, [name, ...rest]) === true) return COPY
    if (!written.has(name)) return undefined
    const like = (): Trace[] => partsOf(name).map((inner) => ({ kind: 'routed', route: NONSENSITIVE, inner }))
    return { kind: 'marking', like }
  }
}
