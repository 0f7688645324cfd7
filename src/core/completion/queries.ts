import type { Location } from '../base/range'
import type { Hover } from '../results/answers'
import type { Completions, Signature } from '../results/completion'
import { completionsAt } from './complete'
import { signatureAt } from './functions'
import { builtInHover } from './hover'
import { placeAt, type Sources } from './place'

interface CompletionQueries {
  completions: (at: Location) => Completions | null
  signature: (at: Location) => Signature | null
}

export function completionQueries(sources: Sources): CompletionQueries {
  return {
    completions(at) {
      const place = placeAt(sources, at)
      return place ? completionsAt(place) : null
    },
    signature(at) {
      const place = placeAt(sources, at)
      return place ? signatureAt(place) : null
    },
  }
}

export function builtInHoverAt(sources: Sources, at: Location): Hover | null {
  const place = placeAt(sources, at, true)
  return place ? builtInHover(place) : null
}
