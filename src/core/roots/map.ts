import { append, groupBy } from '../base/collections'
import { findTangles } from '../graph/loops'
import type { RootModel } from '../model/root-model'
import type { MappedRoot, RootLink, RootMap } from '../results/root-map'
import { touchedRoots } from './touched'
import { backendTypeOf } from './writer'

/** What differs from the version that is compared with. */
export interface RootEdits {
  files: string[]
  removed: string[]
  /** The links of that version, where an edit may have broken one. */
  formerLinks: RootLink[]
}

function cyclesIn(reads: Map<string, string[]>): string[][] {
  const vertices = new Map(Array.from(reads.keys(), (root, index) => [root, { root, index }]))
  const arcs = [...vertices.values()].flatMap((from) =>
    (reads.get(from.root) ?? []).flatMap((read) => vertices.get(read) ?? []).map((to) => ({ from, to })),
  )
  return findTangles(arcs).map((tangle) => [...new Set(tangle.map(({ from }) => from.root))].toSorted())
}

/** Each root comes one stage after the last that it reads. The roots of a cycle share a stage. */
function stagesOf(reads: Map<string, string[]>, cycles: string[][]): (root: string) => number {
  const leaders = new Map(cycles.flatMap((cycle) => cycle.map((root) => [root, cycle[0]] as const)))
  const leaderOf = (root: string): string => leaders.get(root) ?? root
  const readers = new Map<string, string[]>()
  const waiting = new Map(Array.from(reads.keys(), (root) => [leaderOf(root), 0]))
  for (const [root, others] of reads) {
    const reader = leaderOf(root)
    for (const read of others.map(leaderOf).filter((other) => other !== reader)) {
      append(readers, read, reader)
      waiting.set(reader, (waiting.get(reader) ?? 0) + 1)
    }
  }
  // Roots are entered in rising stages, so the last that a reader waits for is its latest.
  const stages = new Map([...waiting].flatMap(([root, count]) => (count === 0 ? [[root, 1] as [string, number]] : [])))
  for (const [root, stage] of stages) {
    for (const reader of readers.get(root) ?? []) {
      waiting.set(reader, (waiting.get(reader) ?? 0) - 1)
      if (waiting.get(reader) === 0) stages.set(reader, stage + 1)
    }
  }
  return (root) => stages.get(leaderOf(root)) ?? 1
}

/** The roots that each root reads, other than itself. */
function readsIn(links: RootLink[], targetsOf: (link: RootLink) => string[]): (root: string) => string[] {
  const byReader = groupBy(links, ({ reader }) => reader)
  return (root) => [...new Set(byReader.get(root)?.flatMap(targetsOf))].filter((other) => other !== root).toSorted()
}

export function rootMapOf(models: RootModel[], links: RootLink[], edits: RootEdits): Omit<RootMap, 'warnings'> {
  const names = models.map(({ configuration }) => configuration.root.definition.dir)
  const readsOf = readsIn(links, ({ root }) => (root === null ? [] : [root]))
  // Planning one root too many is harmless, so every root that might be read counts.
  const mayRead = readsIn([...links, ...edits.formerLinks], ({ root, candidates }) => (root === null ? candidates : [root]))
  const reads = new Map(names.map((root) => [root, readsOf(root)]))
  const cycles = cyclesIn(reads)
  const stageOf = stagesOf(reads, cycles)
  const touched = touchedRoots(models, edits.files)
  const readers = new Map<string, string[]>()
  for (const root of names) for (const read of mayRead(root)) append(readers, read, root)
  const affected = new Set([...touched.keys(), ...edits.removed])
  for (const root of affected) for (const reader of readers.get(root) ?? []) affected.add(reader)
  const roots = models.map(({ configuration }): MappedRoot => {
    const root = configuration.root.definition.dir
    return {
      root,
      backend: backendTypeOf(configuration),
      stage: stageOf(root),
      reads: reads.get(root) ?? [],
      edited: touched.get(root) ?? [],
      through: mayRead(root).filter((other) => affected.has(other)),
      affected: affected.has(root),
    }
  })
  return { roots: roots.toSorted((a, b) => a.stage - b.stage), links, cycles, removed: edits.removed }
}

/** Only the affected roots, with their links and cycles. */
export function affectedPart(map: RootMap): RootMap {
  const roots = map.roots.filter(({ affected }) => affected)
  const kept = new Set(roots.map(({ root }) => root))
  return {
    ...map,
    roots,
    links: map.links.filter(({ reader }) => kept.has(reader)),
    cycles: map.cycles.filter((cycle) => cycle.some((root) => kept.has(root))),
  }
}
