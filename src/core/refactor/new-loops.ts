import { UserError } from '../base/errors'
import { listOf } from '../base/words'
import { withEdits } from '../fix/edits'
import { plainAddress } from '../graph/describe'
import { findTangles, shortestLoop } from '../graph/loops'
import { RootModel } from '../model/root-model'
import type { FileEdit } from '../results/fix'
import { manifestAfter } from './manifest'

function loopIn({ graph }: RootModel): string[] | undefined {
  const [tangle] = findTangles(graph.edges)
  return tangle && shortestLoop(tangle).map(({ from }) => plainAddress(from))
}

/** A reference to one output can become one to its whole module, which may itself wait for the reader. */
export function requireNoNewLoop(model: RootModel, edits: FileEdit[]): void {
  const modelWith = (files: FileEdit[]): RootModel => new RootModel(withEdits(model.source, files), model.options)
  const edited = modelWith(edits)
  const manifest = edited.missingModules.length > 0 ? manifestAfter(model, edited) : undefined
  const loop = loopIn(manifest ? modelWith([...edits, manifest]) : edited)
  if (loop && !loopIn(model))
    throw new UserError(
      `The edits would make a cycle through ${listOf([...new Set(loop)], 4)}.`,
      'A module with count or for_each both feeds and reads these blocks. Break that dependency first.',
    )
}
