import { cached } from '../../base/collections'
import { outputNameOf, type Target } from '../../config/target'
import type { ModuleNode, Variable } from '../../config/types'
import { usesBy, type Use } from '../../config/uses'
import { evaluate } from '../../eval/evaluate'
import { enabledAttributeOf, expansionAttributeOf } from '../../eval/expansion'
import { isSensitive } from '../../eval/marks'
import { replace, type TextEdit } from '../../fix/edits'
import { constantOf, type Body } from '../../hcl/ast'
import { parseLoneExpression } from '../../hcl/parse'
import type { ValueScope } from '../../values/scope'

/** A value that crosses the new module's boundary, as a variable or an output. */
export interface Port {
  name: string
  /** As it is written on the side that has it. */
  expression: string
  isSensitive: boolean
  isEphemeral: boolean
  /** The caller's variable that it passes on. */
  variable: Variable | undefined
}

const RESERVED = new Set(['source', 'version', 'providers', 'provider', 'count', 'for_each', 'lifecycle', 'depends_on', 'locals'])
const ONE_ATTRIBUTE_OF_EACH = /^(?:\[\*\]|\.\*)\.([\w-]+)$/

const isTrue = (body: Body | undefined, name: string): boolean => body !== undefined && String(constantOf(body, name)) === 'true'

function isEphemeral(module: ModuleNode, target: Target, seen = new Set<string>()): boolean {
  const { definition, children } = module
  if (target.kind === 'variable') return isTrue(definition?.variables.get(target.name)?.body, 'ephemeral')
  if (target.kind === 'module')
    return isTrue(children.get(target.name)?.definition?.outputs.get(outputNameOf(target) ?? '')?.body, 'ephemeral')
  const local = target.kind === 'local' && !seen.has(target.name) ? definition?.locals.get(target.name) : undefined
  if (!local) return target.kind === 'ephemeral'
  if (local.expression.kind === 'call' && local.expression.name === 'ephemeralasnull') return false
  return usesBy(local).some((use) => isEphemeral(module, use.target, seen.add(target.name)))
}

/** `aws_subnet.private` gives `subnet_private`, and `aws_vpc.this` gives `vpc`. */
function stemOf({ kind, key, name }: Target): string {
  if (kind === 'variable' || kind === 'local' || kind === 'module') return name
  const noun = (key.split('.').at(-2) ?? '').replace(/^[^_]*_/, '')
  if (noun === 'data' || noun === 'resource' || name.includes(noun)) return name
  return name === 'this' || name === 'main' ? noun : `${noun}_${name}`
}

/** The variables, or the outputs, of the new module. Each value gets one, when it is first asked for. */
export class Ports {
  readonly #byExpression = new Map<string, Port>()
  readonly #values: ValueScope
  /** Every call of the module that the blocks leave. */
  readonly #modules: ModuleNode[]
  readonly #prefix: string

  /** `prefix` is what stands before a port's name where it is read. */
  constructor(values: ValueScope, modules: ModuleNode[], prefix: string) {
    this.#values = values
    this.#modules = modules
    this.#prefix = prefix
  }

  get all(): Port[] {
    return [...this.#byExpression.values()]
  }

  /** Makes a reference read through a port. */
  reroute(use: Use): TextEdit {
    const { target, traversal } = use
    const { part, suffix, end } = this.#partOf(use)
    const name = this.add(stemOf(target) + suffix, target.key + part, target)
    return replace({ file: traversal.file, start: traversal.start, end }, name)
  }

  /** Returns the reference to the port. */
  add(wanted: string, expression: string, target?: Target): string {
    const port = cached(this.#byExpression, expression, () => {
      const [module] = this.#modules
      const variable = target?.kind === 'variable' ? module?.definition?.variables.get(target.name) : undefined
      const taken = new Set([...RESERVED, ...this.all.map(({ name }) => name)])
      let name = RESERVED.has(wanted) ? `${wanted}_value` : wanted
      for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`
      return {
        name,
        expression,
        variable,
        isSensitive: isTrue(variable?.body, 'sensitive') || this.#isAlwaysSensitive(expression),
        isEphemeral: module !== undefined && target !== undefined && isEphemeral(module, target),
      }
    })
    return this.#prefix + port.name
  }

  /** The narrowest part that cannot fail. An index can, and may be guarded by `try` or a condition where it is written. */
  #partOf({ target, traversal, role }: Use): { part: string; suffix: string; end: number } {
    const { file } = traversal
    if (role === 'depends_on') return { part: '', suffix: '', end: traversal.end }
    const definition = this.#modules[0]?.definition
    const block = target.kind === 'module' ? definition?.calls.get(target.name) : definition?.resources.get(target.key)
    const expansion = block && (expansionAttributeOf(block.body) ?? enabledAttributeOf(block.body))
    const [first] = target.rest
    if (block && !expansion && first && !first.indexed) return { part: `.${first.key}`, suffix: `_${first.key}`, end: first.end }
    const each = expansion?.name === 'count' ? ONE_ATTRIBUTE_OF_EACH.exec(file.text.slice(target.end, traversal.end))?.[1] : undefined
    if (each) return { part: `[*].${each}`, suffix: `_${each}${each.endsWith('s') ? '' : 's'}`, end: traversal.end }
    return { part: '', suffix: '', end: target.end }
  }

  /** Marks cross a boundary by themselves. Declaring a value sensitive that is so only in part, or at times, would change the plan. */
  #isAlwaysSensitive(text: string): boolean {
    const evaluator = this.#values.evaluator()
    const expression = parseLoneExpression(text)
    const scopes = this.#modules.flatMap((module) => [...this.#values.instancesOf(module)])
    if (!expression || scopes.length === 0) return false
    return scopes.every((scope) =>
      evaluator.run(() => isSensitive(evaluate(expression, evaluator.contextOf(scope, 'expression', 'local')))),
    )
  }
}
