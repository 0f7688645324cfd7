import { readerBlocks } from '../../core/downstream/reach'
import type { ReaderBlock } from '../../core/results/downstream'
import { surveyRoots } from '../roots/survey'

/** The blocks of other roots that an impact in the root at `dir` reaches. They are looked at only when it reaches an output. */
export async function readersReachedBy(dir: string, addresses: string[], env: NodeJS.ProcessEnv): Promise<ReaderBlock[]> {
  if (!addresses.some((address) => address.startsWith('output.'))) return []
  const { here, models, links } = await surveyRoots(dir, { looksAtParent: true, env })
  return readerBlocks(here, addresses, models, links)
}
