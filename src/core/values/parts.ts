import { cached, once } from '../base/collections'
import { UserError } from '../base/errors'
import { textOfScalar } from '../eval/convert'
import { elementOf, elementsOf, entriesOf, itemsOf, type Value } from '../eval/value'
import { MAX_VALUE_PAGE, type ValueCopy, type ValueMatches, type ValueNode, type ValuePage, type ValuePath } from '../results/value'
import { withBefore, type Former } from './before'
import type { ValueScope } from './scope'
import { shownValue } from './shown'
import { isConcealed } from './status'
import { wholeValue } from './whole'

const MAX_MATCHES = 200
/** A few locals that each hold the last one twice make a value that could never be written out. */
const MAX_PARTS = 2_000_000

const sizes = new WeakMap<object, number>()

function sizeOf(value: Value): number {
  const elements = elementsOf(value)
  return elements ? cached(sizes, elements, () => Array.from(elements.values()).reduce((sum, each) => sum + sizeOf(each), 1)) : 1
}

/** A value or a part of one. Nothing within a concealed part can be reached, not even to learn that it exists. */
export class Part {
  readonly value: Value
  readonly path: ValuePath
  readonly #scope: ValueScope
  readonly #former: Former | undefined
  /** False once it is known that nothing in it is secret, which spares asking of each element. */
  readonly #mayHide: boolean
  readonly #opened = new Map<string | number, Part | undefined>()

  constructor(scope: ValueScope, value: Value, former?: Former, path: ValuePath = [], outerHides = true) {
    this.#former = former
    this.#scope = scope
    this.value = value
    this.path = path
    this.#mayHide = outerHides && scope.model.hides(value)
  }

  readonly #isConcealed = once(() => isConcealed(this.#scope.model, this.value, this.#mayHide))
  readonly #node = once((): ValueNode =>
    withBefore(this.#scope, { ...shownValue(this.#scope, this.value, this.#mayHide), path: this.path }, this.value, this.#former),
  )
  readonly #elements = once((): [string | number, Value][] =>
    this.#isConcealed() ? [] : this.value.type === 'map' ? entriesOf(this.value) : [...itemsOf(this.value).entries()],
  )

  /** The old value, if its parts may be paired with these. A set's members have no places. */
  readonly #paired = once((): Former | undefined => {
    const [former, { type }] = [this.#former, this.value]
    const isAlike = former?.value.type === type && (type === 'map' || (type === 'list' && former.keepsOrder))
    return isAlike && !isConcealed(former.scope.model, former.value) ? former : undefined
  })

  #partOf([key, element]: [string | number, Value]): Part {
    const former = this.#paired()
    const value = former && elementOf(former.value, key)
    return new Part(this.#scope, element, former && value && { ...former, value }, [...this.path, key], this.#mayHide)
  }

  #child(key: string | number): Part | undefined {
    return cached(this.#opened, key, () => {
      const element = this.#elements().find(([each]) => each === key)
      return element && this.#partOf(element)
    })
  }

  at(path: ValuePath): Part | undefined {
    return path.reduce<Part | undefined>((part, key) => part && part.#child(key), this)
  }

  page(offset: number, limit: number): ValuePage {
    const start = Math.max(0, offset)
    const elements = limit > 0 ? this.#elements().slice(start, start + Math.min(limit, MAX_VALUE_PAGE)) : []
    return { node: this.#node(), offset: start, children: elements.map((element) => this.#partOf(element).#node()) }
  }

  /** In the order of the tree, ignoring case. */
  search(text: string): ValueMatches {
    this.#refuseIfHuge('search')
    const wanted = text.normalize().toLowerCase()
    const holds = (candidate: string): boolean => candidate.toLowerCase().includes(wanted)
    const spells = (value: Value): boolean => value.type === 'scalar' && holds(value.scalar === null ? 'null' : textOfScalar(value.scalar))
    const found: ValueMatches = { matches: [], total: 0 }
    const visit = (part: Part, isNamed: boolean): void => {
      if ((isNamed || (spells(part.value) && !part.#isConcealed())) && found.total++ < MAX_MATCHES) found.matches.push(part.#node())
      for (const element of elementsOf(part.value) ? part.#elements() : []) {
        const [key, value] = element
        const isKey = typeof key === 'string' && holds(key)
        if (isKey || spells(value) || elementsOf(value)) visit(part.#partOf(element), isKey)
      }
    }
    visit(this, false)
    return found
  }

  copy(format: 'hcl' | 'json'): ValueCopy {
    this.#refuseIfHuge('copy')
    const whole = wholeValue(this.#scope, this.value, { toPaste: true, mayHide: this.#mayHide })
    return { text: whole[format], withheld: whole.withheld.length }
  }

  #refuseIfHuge(verb: string): void {
    if (this.#isConcealed() || sizeOf(this.value) <= MAX_PARTS) return
    throw new UserError(
      `The value is too large to ${verb}.`,
      `It has over ${MAX_PARTS.toLocaleString('en-US')} parts. Ask about one of them.`,
    )
  }
}
