import { sameJson, type Json } from '../base/json'
import { lockFileOf } from '../config/lock-file'
import type { Evaluator } from '../eval/evaluator'
import { printOf } from '../explain/prints'
import type { Edge, Graph, GraphNode } from '../graph/types'
import { textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { editedNodes } from './edited-nodes'
import { isCertain, isPending, type Outcome } from './outcome'
import { rootVariable } from './variables'

/** What one block would undergo. */
export interface Decision {
  outcomes: Outcome[]
  /** The block's addresses, one for each module instance, where its instances are in doubt. */
  unsure: readonly string[]
}

interface Evaluated {
  model: RootModel
  evaluator: Evaluator
}

/** All that bears on a block and is not among its dependencies. */
function surroundingsOf({ configuration, options, source }: RootModel): string {
  const blocks = configuration.modules.map(({ address, definition }) => [
    address,
    definition && [...definition.moved, ...definition.removed, ...definition.imports, ...definition.settings].map(textOf),
  ])
  return JSON.stringify([options, source.read(lockFileOf(options.root)), blocks])
}

function isSame(a: Outcome, b: Outcome | undefined): boolean {
  const plain = ({ isSwayed = false, ...rest }: Outcome): Json => ({ ...rest, isSwayed }) as unknown as Json
  return a === b || (b !== undefined && sameJson(plain(a), plain(b)))
}

/** All that a data source can tell of a block that it watches. */
const pendingIn = ({ outcomes }: Decision): string =>
  outcomes.flatMap((outcome) => (isPending(outcome) ? `${isCertain(outcome)} ${outcome.change.module}` : [])).join('\n')

/** Whether `depends_on` names an instance decides, in some releases, whether it is watched. */
function isSameEdge(was: Edge | undefined, is: Edge): boolean {
  const spelling = ({ origins }: Edge): string => origins.map(({ span }) => textOf(span)).join()
  if (was?.kind !== is.kind || was.to.address !== is.to.address) return false
  return is.kind !== 'depends_on' || was.origins === is.origins || spelling(was) === spelling(is)
}

/**
 * Lets a prediction take over the decisions of the one before it. A keystroke seldom alters what its block would undergo, so the whole
 * cascade behind that block stands.
 */
export class CarryOver {
  readonly #isEdited: (node: GraphNode) => boolean
  readonly #earlier: (block: string) => Decision
  /** The nodes that may give another value than before. */
  readonly #differing = new Set<GraphNode>()
  /** The nodes behind which other changes may be pending than before. */
  readonly #stirred = new Set<GraphNode>()
  readonly #earlierGraph: Graph

  /** `undefined` where nothing can be taken over. */
  static between(earlier: Evaluated, now: Evaluated, decisionOf: (block: string) => Decision): CarryOver | undefined {
    return surroundingsOf(earlier.model) === surroundingsOf(now.model) ? new CarryOver(earlier, now, decisionOf) : undefined
  }

  private constructor(earlier: Evaluated, now: Evaluated, decisionOf: (block: string) => Decision) {
    const isEdited = editedNodes(now.model, earlier.model)
    this.#earlier = decisionOf
    this.#earlierGraph = earlier.model.graph
    this.#isEdited = (node) => {
      if (isEdited(node)) return true
      const name = node.kind === 'variable' && !node.module.parent ? node.declaration?.name : undefined
      return name !== undefined && printOf(rootVariable(now.evaluator, name)) !== printOf(rootVariable(earlier.evaluator, name))
    }
  }

  /** The earlier decision, if nothing that it rests on differs. A data source also rests on whatever it watches. */
  decisionOn(node: GraphNode): Decision | undefined {
    const mayDiffer = this.#isReached(node) || this.#isEdited(node) || (node.kind === 'data' && this.#isStirred(node))
    return mayDiffer ? undefined : this.#earlier(node.address)
  }

  /** Call for each node in turn, after all that it waits for, and for a block with what has now been decided. */
  pass(node: GraphNode, decision: Decision | undefined): void {
    const differs = ({ outcomes, unsure }: Decision): boolean => {
      const earlier = this.#earlier(node.address)
      if (unsure.join() !== earlier.unsure.join() || outcomes.length !== earlier.outcomes.length) return true
      return !outcomes.every((outcome, index) => isSame(outcome, earlier.outcomes[index]))
    }
    const isDifferent = decision ? differs(decision) : this.#isReached(node)
    if (isDifferent || this.#isEdited(node)) this.#differing.add(node)
    if ((decision && isDifferent && pendingIn(decision) !== pendingIn(this.#earlier(node.address))) || this.#isStirred(node))
      this.#stirred.add(node)
  }

  #isStirred({ address, dependencies }: GraphNode): boolean {
    const former = this.#earlierGraph.byAddress.get(address)?.dependencies
    return (
      former?.length !== dependencies.length || dependencies.some((edge, at) => this.#stirred.has(edge.to) || !isSameEdge(former[at], edge))
    )
  }

  #isReached({ dependencies }: GraphNode): boolean {
    return this.#differing.size > 0 && dependencies.some(({ to, kind }) => kind !== 'depends_on' && this.#differing.has(to))
  }
}
