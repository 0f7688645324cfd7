import type { StoreApi } from 'zustand'
import type { Range } from '../../core/base/range'
import type { PlanResult } from '../../core/results/plan-result'
import { rangesIn } from '../../core/results/ranges'
import type { Document } from '../editor/document'
import { TextMap } from '../editor/text-map'

/** One file as it was planned, and the way from there to its latest text. */
interface PlannedFile {
  text: string | undefined
  map?: TextMap
}

/**
 * Says where a plan's ranges are in the text that the editor holds now. It knows them by identity, so any range may be passed:
 * one from the live analysis is already in place, and comes back as it is.
 */
export class Positions {
  readonly #planned = new WeakMap<Range, PlannedFile>()

  constructor(private readonly documents: Pick<StoreApi<{ documents: ReadonlyMap<string, Document> }>, 'getState'>) {}

  /** `sources` holds the texts that its ranges were counted in. */
  adopt(plan: PlanResult, sources: [string, string][]): void {
    const files = new Map<string, PlannedFile>(sources.map(([path, text]) => [path, { text }]))
    for (const range of rangesIn(plan)) {
      if (!files.has(range.filename)) files.set(range.filename, { text: undefined })
      this.#planned.set(range, files.get(range.filename)!)
    }
  }

  /** `undefined` when its text is gone. */
  of(range: Range): Range | undefined {
    const map = this.#mapFor(range)
    return map ? map.range(range) : range
  }

  /** The line that it starts on, which outlasts the retyping of a value. */
  lineOf(range: Range): number | undefined {
    const map = this.#mapFor(range)
    return map ? map.line(range.start.line) : range.start.line
  }

  #mapFor(range: Range): TextMap | undefined {
    const file = this.#planned.get(range)
    const document = this.documents.getState().documents.get(range.filename)
    if (!file || !document) return undefined
    // A stored run keeps no text of some files. Those are followed from when they are first seen.
    file.text ??= document.disk.text
    if (file.text === document.text) return undefined
    if (file.map?.text !== document.text) file.map = new TextMap(file.text, document.text)
    return file.map
  }
}
