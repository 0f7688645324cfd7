import { groupBy } from '../base/collections'
import { listOf } from '../base/words'
import type { RootLink } from '../results/root-map'

export type KnownLink = RootLink & { root: string }

export interface Turn {
  root: string
  links: KnownLink[]
}

/** The roots that read `start`, directly or not, each after all that it reads. */
export function readersOf(start: string, all: RootLink[], workspaceOf: (root: string) => string): { turns: Turn[]; warnings: string[] } {
  const known = all.filter((link): link is KnownLink => link.root !== null && link.root !== link.reader)
  const isSameState = ({ root, workspace }: KnownLink): boolean => workspace === null || workspace === workspaceOf(root)
  const byRoot = groupBy(known.filter(isSameState), ({ root }) => root)
  const reached = new Set([start])
  for (const root of reached) for (const { reader } of byRoot.get(root) ?? []) reached.add(reader)
  const waiting = groupBy(
    [...reached].flatMap((root) => byRoot.get(root) ?? []),
    ({ reader }) => reader,
  )
  const warnings = [
    ...known.flatMap(({ reader, root, workspace }) =>
      reached.has(root) && !reached.has(reader)
        ? `${reader} is left out: in its workspace ${workspaceOf(reader)} it reads the workspace ${workspace} of ${root}, not ${workspaceOf(root)}.`
        : [],
    ),
    ...all.flatMap(({ reader, address, candidates, why }) =>
      candidates.some((root) => reached.has(root)) ? `${address} in ${reader} is not followed: ${why}.` : [],
    ),
    ...(waiting.has(start) ? [`${start} reads its own readers, so applying them may change it again.`] : []),
  ]
  waiting.delete(start)
  const turns: Turn[] = []
  while (waiting.size > 0) {
    const isReady = (links: KnownLink[]): boolean => links.every(({ root }) => !waiting.has(root))
    const ready = [...waiting].filter(([, links]) => isReady(links))
    if (ready.length === 0) warnings.push(`Among ${listOf([...waiting.keys()], 3)}, some read each other, so only one round is foreseen.`)
    const next = ready.length > 0 ? ready : [...waiting].slice(0, 1)
    for (const [root, links] of next) turns.push({ root, links: links.filter((link) => !waiting.has(link.root)) })
    for (const [root] of next) waiting.delete(root)
  }
  return { turns, warnings: [...new Set(warnings)] }
}
