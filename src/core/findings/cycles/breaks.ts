import { uniqueBy } from '../../base/collections'
import type { ModuleNode } from '../../config/types'
import { plainAddress, spansOf } from '../../graph/describe'
import { findTangles } from '../../graph/loops'
import type { Edge } from '../../graph/types'
import type { RootModel } from '../../model/root-model'
import type { Step } from '../../results/step'

const MAX_BREAKS = 5
/** Edges visited in trying out the places to break one loop. */
const TRIAL_BUDGET = 100_000

interface Remedy {
  applies: (edge: Edge) => boolean
  reason: (edge: Edge) => string
}

/** Cheapest first. */
const REMEDIES: Remedy[] = [
  {
    applies: ({ kind }) => kind === 'depends_on',
    reason: ({ to }) => `Remove or narrow the depends_on entry for ${plainAddress(to)}: it carries no value, only an order`,
  },
  {
    applies: ({ to }) => to.isEnd,
    reason: ({ to }) => `Name one output of ${plainAddress(to)}: a reference to the whole module waits for everything in it`,
  },
  {
    applies: ({ from }) => from.kind === 'provider',
    reason: ({ to }) =>
      `Configure the provider without ${plainAddress(to)}, or give what that needs a provider configuration of its own: a provider is configured before anything that uses it`,
  },
  {
    applies: ({ from }) => from.kind === 'validation',
    reason: ({ from }) => `Move this rule of ${plainAddress(from)} to a precondition: a variable cannot be read until it is validated`,
  },
]

function plainReason({ from, to }: Edge): string {
  return `Stop ${plainAddress(from)} from using ${plainAddress(to)}: take the value from elsewhere, or move what needs it into a block of its own`
}

/** False for the edges that Terraform adds by itself, which no edit of their line removes. */
export function isWritten({ origins }: Edge): boolean {
  return origins[0]?.role !== undefined
}

/** The module whose source holds a written edge. A variable is set by its module's caller. */
export function authorOf({ from }: Edge): ModuleNode {
  return (from.kind === 'variable' && from.module.parent) || from.module
}

/** The tangles that are left once the references behind `cut` are gone, from every call of their module. */
export function tanglesWithout(tangle: Edge[], cut: Edge): Edge[][] {
  const gone = new Set(spansOf(cut))
  return findTangles(tangle.filter(({ origins }) => origins.some(({ span }) => !gone.has(span))))
}

export interface Break {
  edge: Edge
  step: Step
}

/** The places at which to break a loop, best first. With its tangle, a place that lies on every loop comes before the others. */
export function rankBreaks(model: RootModel, loop: Edge[], tangle?: Edge[]): Break[] {
  const isOnlyLoop = tangle?.length === loop.length
  const trials = tangle ? Math.ceil(TRIAL_BUDGET / tangle.length) : 0
  return uniqueBy(loop.filter(isWritten), ({ origins }) => origins[0]?.span)
    .map((edge) => {
      const remedy = REMEDIES.find(({ applies }) => applies(edge))
      return { edge, remedy, cost: remedy ? REMEDIES.indexOf(remedy) : REMEDIES.length, installed: Number(authorOf(edge).installed) }
    })
    .toSorted((a, b) => a.installed - b.installed || a.cost - b.cost)
    .map((place, rank) => {
      const left = isOnlyLoop ? 0 : tangle && rank < trials ? tanglesWithout(tangle, place.edge).flat().length : Number.MAX_SAFE_INTEGER
      return { ...place, left }
    })
    .toSorted((a, b) => a.installed - b.installed || Math.sign(a.left) - Math.sign(b.left) || a.cost - b.cost || a.left - b.left)
    .slice(0, MAX_BREAKS)
    .map(({ edge, remedy, installed, left }) => {
      const step = { ...model.stepOf(edge), summary: (remedy?.reason ?? plainReason)(edge) }
      if (installed) step.note = 'This line is in a downloaded module, so it has to change at its source.'
      else if (left === 0 && !isOnlyLoop) step.note = 'Several loops join these blocks, and this lies on all of them.'
      return { edge, step }
    })
}
