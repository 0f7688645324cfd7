import { cached, preferring } from '../base/collections'
import type { InstanceChange } from '../plan/types'
import { overlaps } from './arguments'
import { MAX_ROOTS } from './flows'
import { unexplained, type ChangeReasons } from './investigation'
import type { CauseOrigin, Reason, ToldReason } from './reason'

/** A chain of more changes than this is told by its two ends. */
const HEAD_LENGTH = 6
const TAIL_LENGTH = 18

/** A chain of reasons, held by its last link so that chains share their beginnings. */
export interface ChainLink {
  reason: Reason
  previous: ChainLink | undefined
  length: number
  /** The link at `HEAD_LENGTH`, once the chain is longer. */
  head: ChainLink | undefined
  root: string
  origin: CauseOrigin
}

/** Follows reasons upstream to their origins. */
export class Chains {
  readonly #reasonsByChange: Map<InstanceChange, ChangeReasons>
  readonly #links = new Map<Reason, ChainLink[]>()
  readonly #told = new Map<Reason, ToldReason>()

  constructor(reasonsByChange: Map<InstanceChange, ChangeReasons>) {
    this.#reasonsByChange = reasonsByChange
  }

  tell(reason: Reason): ToldReason {
    return cached(this.#told, reason, () => reason.tell())
  }

  /** One shortest chain for each root and origin, nearest first. */
  of(reasons: Reason[]): ChainLink[] {
    for (const reason of reasons) this.#follow(reason)
    return this.#merge(reasons)
  }

  /** The reasons of a chain, from its origin on. A number stands for that many which are left out. */
  reasonsOn(link: ChainLink): (Reason | number)[] {
    const back = (from: ChainLink | undefined, most: number): Reason[] => {
      const reasons: Reason[] = []
      for (let at = from; at && reasons.length < most; at = at.previous) reasons.unshift(at.reason)
      return reasons
    }
    const omitted = link.length - HEAD_LENGTH - TAIL_LENGTH
    return omitted > 1 ? [...back(link.head, HEAD_LENGTH), omitted, ...back(link, TAIL_LENGTH)] : back(link, link.length)
  }

  /** An attribute that the source sets has its own reasons; one that the provider computes has those of the whole change. */
  #behind({ upstream, subject }: Reason): Reason[] {
    const all = (upstream && this.#reasonsByChange.get(upstream.change)?.reasons) ?? []
    const reasons = preferring(all, ({ mattersTo }) => mattersTo?.(subject.address) ?? true)
    const used = upstream?.path ?? []
    const isUsed = ({ path, keepsKeys }: Reason): boolean =>
      path !== undefined && overlaps(path, used) && !(keepsKeys && used.length < path.length)
    const own = used.length > 0 ? reasons.filter(isUsed) : []
    const behind = own.length > 0 ? own : reasons.filter(({ decisive }) => decisive)
    // An edit that only shapes a value does not bring about the change that makes something else unknown.
    return own.length > 0 && !upstream?.isUnknown ? behind : preferring(behind, ({ edit }) => edit?.sufficient !== false)
  }

  #merge(reasons: Reason[]): ChainLink[] {
    if (reasons.length === 1 && reasons[0]) return this.#links.get(reasons[0]) ?? []
    const byRoot = new Map<string, ChainLink[]>()
    let count = 0
    for (const link of reasons.flatMap((reason) => this.#links.get(reason) ?? []).sort((a, b) => a.length - b.length)) {
      const kept = cached(byRoot, link.root, () => [])
      if (kept.some(({ origin }) => origin.key === link.origin.key)) continue
      kept.push(link)
      if (++count === MAX_ROOTS) break
    }
    return [...byRoot.values()].flat().sort((a, b) => a.length - b.length)
  }

  /** Depth first with a stack of its own, as a cascade can be thousands of changes long. */
  #follow(start: Reason): void {
    const entered = new Set<Reason>()
    const stack = [start]
    for (let reason = stack.at(-1); reason; reason = stack.at(-1)) {
      const waiting =
        this.#links.has(reason) || entered.has(reason)
          ? []
          : this.#behind(reason).filter((each) => !this.#links.has(each) && !entered.has(each))
      entered.add(reason)
      for (const each of waiting) stack.push(each)
      if (waiting.length > 0) continue
      stack.pop()
      if (!this.#links.has(reason)) this.#links.set(reason, this.#extend(reason))
    }
  }

  #extend(reason: Reason): ChainLink[] {
    const before = this.#merge(this.#behind(reason))
    if (before.length > 0) {
      return before.map((previous) => {
        const head = previous.length === HEAD_LENGTH ? previous : previous.head
        return { reason, previous, length: previous.length + 1, head, root: previous.root, origin: previous.origin }
      })
    }
    const first = reason.upstream ? unexplained(reason.subject, undefined) : reason
    const { origin } = this.tell(first)
    return origin ? [{ reason: first, previous: undefined, length: 1, head: undefined, root: reason.subject.address, origin }] : []
  }
}
