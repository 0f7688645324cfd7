import { cached, groupBy, uniqueBy } from '../base/collections'
import { iteratorOf, referencesOf } from '../config/references'
import type { Declaration, ModuleNode } from '../config/types'
import { asString } from '../eval/convert'
import { evaluate } from '../eval/evaluate'
import type { Evaluator } from '../eval/evaluator'
import { withRepetition } from '../eval/expansion'
import { iterationsOf } from '../eval/loops'
import { bind, type Context, type ModuleInstance } from '../eval/module-instance'
import { NO_TRACE, type Trace } from '../eval/trace'
import { map, type Value } from '../eval/value'
import type { GraphNode } from '../graph/types'
import { attributeOf, childrenOf, type Body, type Expression } from '../hcl/ast'
import { rangeOf, type Span } from '../hcl/source'
import type { OutputRead } from '../results/root-map'
import { keysIn } from './instances'

interface Search {
  evaluator: Evaluator
  scopes: ModuleInstance[]
  /** The data sources that read states. */
  starts: GraphNode[]
  /** The instance whose outputs have each trace. */
  owners: ReadonlyMap<Trace, string>
}

const placeOf = ({ file, start }: Span): string => `${file.name}:${start}`

/** Where the data sources are mentioned, or the named values that may carry their outputs on. */
function mentionsOf(starts: GraphNode[]): Set<string> {
  const carriers = new Set(starts)
  const mentions = new Set<string>()
  for (const carrier of carriers) {
    for (const { from, origins } of carrier.dependents) {
      for (const { span } of origins) mentions.add(placeOf(span))
      if (from.kind === 'local' || from.kind === 'variable' || from.kind === 'output' || from.isEnd) carriers.add(from)
    }
  }
  return mentions
}

/** The outputs that each instance is asked for, by its address: directly, or through locals, module arguments and loops. */
export function outputReadsIn({ evaluator, scopes, starts, owners }: Search): Map<string, OutputRead[]> {
  const found: { address: string; name: string; span: Span }[] = []
  const valueOf = (expression: Expression, context: Context): Value => evaluator.run(() => evaluate(expression, context))
  const ownersOf = ({ trace, outline }: Value): string[] =>
    outline?.kind === 'one-of' ? outline.candidates.flatMap(ownersOf) : [owners.get(trace) ?? []].flat()

  function note(span: Span, holder: Expression, key: Expression | string, context: Context): void {
    for (const address of ownersOf(valueOf(holder, context))) {
      const name = typeof key === 'string' ? key : asString(valueOf(key, context))
      if (name !== undefined) found.push({ address, name, span })
    }
  }

  function search(expression: Expression, context: Context): void {
    if (expression.kind === 'for') {
      const { collection, keyName, valueName } = expression
      search(collection, context)
      for (const { key, value } of iterationsOf(valueOf(collection, context)))
        for (const part of childrenOf(expression).slice(1)) search(part, bind(bind(context, keyName, key), valueName, value))
      return
    }
    if (expression.kind === 'get') note(expression, expression.source, expression.name, context)
    else if (expression.kind === 'index') note(expression, expression.source, expression.key, context)
    else if (expression.kind === 'call' && expression.name === 'lookup' && expression.args[0] && expression.args[1])
      note(expression, expression.args[0], expression.args[1], context)
    for (const child of expression.kind === 'splat' ? [expression.source] : childrenOf(expression)) search(child, context)
  }

  function searchBody({ attributes, blocks }: Body, context: Context): void {
    for (const { expression } of attributes) search(expression, context)
    for (const block of blocks) {
      const forEach = block.type === 'dynamic' ? attributeOf(block.body, 'for_each') : undefined
      if (!forEach) searchBody(block.body, context)
      else search(forEach.expression, context)
      for (const iteration of forEach ? iterationsOf(valueOf(forEach.expression, context)) : []) {
        const iterator = map(Object.entries({ key: iteration.key, value: iteration.value }), NO_TRACE)
        for (const content of block.body.blocks) searchBody(content.body, bind(context, iteratorOf(block), iterator))
      }
    }
  }

  const mentions = mentionsOf(starts)
  const mentioning = new Map<ModuleNode, Declaration[]>()
  const declarationsIn = ({ definition: own }: ModuleNode): Declaration[] =>
    (own ? [own.locals, own.resources, own.outputs, own.calls, own.providers, own.checks] : [])
      .flatMap((declared): Declaration[] => [...declared.values()])
      .filter((declaration) => referencesOf(declaration).some(({ traversal }) => mentions.has(placeOf(traversal))))
  for (const scope of scopes) {
    for (const declaration of cached(mentioning, scope.module, () => declarationsIn(scope.module))) {
      const context = evaluator.contextOf(scope, declaration.name, declaration.kind)
      if (declaration.kind === 'local') search(declaration.expression, context)
      else {
        const { body } = declaration
        const keys = keysIn(evaluator, scope, declaration)
        for (const key of keys.length > 0 ? keys : [undefined])
          searchBody(
            body,
            evaluator.run(() => withRepetition(context, body, key)),
          )
      }
    }
  }
  const readsOf = (reads: typeof found): OutputRead[] =>
    Array.from(
      groupBy(reads, ({ name }) => name),
      ([name, each]) => ({
        name,
        ranges: uniqueBy(
          each.map(({ span }) => span),
          placeOf,
        ).map(rangeOf),
      }),
    )
  return new Map(
    Array.from(
      groupBy(found, ({ address }) => address),
      ([address, reads]) => [address, readsOf(reads)],
    ),
  )
}
