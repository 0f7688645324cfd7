import { listOf } from '../../base/words'
import type { Finding } from '../../results/finding'
import { didYouMean } from '../unresolved'
import type { Fault } from './faults'

const MAX_NAMED = 6

/** `owner` is the top-level block, and `authority` whoever says what it may hold, such as `hashicorp/aws 6.46.0`. */
export function wordsFor(fault: Fault, owner: string, authority: string): Pick<Finding, 'rule' | 'severity' | 'summary' | 'advice'> {
  const place = fault.within.names.length > 0 ? `${fault.within.names.join('.')} in ${owner}` : owner
  const wrong = (summary: string, advice: string): ReturnType<typeof wordsFor> => ({
    rule: 'unknown-argument',
    severity: 'error',
    summary,
    advice,
  })
  switch (fault.kind) {
    case 'unknown-argument':
    case 'unknown-block':
    case 'unknown-field': {
      const noun = fault.kind.slice('unknown-'.length)
      const advice = `${didYouMean(fault.name, fault.candidates)}It is unknown to ${authority}`
      const summary = `${place} has no ${noun} named ${fault.name}`
      if (fault.kind !== 'unknown-field') return wrong(summary, `${advice}.`)
      return { ...wrong(summary, `${advice}, so its value is dropped without an error.`), severity: 'warning' }
    }
    case 'is-block':
      return wrong(`${fault.name} is a block of ${place}, not an argument`, `Write ${fault.name} { … }, with no equals sign.`)
    case 'is-argument':
      return wrong(`${fault.name} is an argument of ${place}, not a block`, `Write ${fault.name} = …, with an equals sign.`)
    case 'read-only':
      return wrong(`${fault.name} of ${place} can be read, but not set`, 'The provider decides its value. Delete the line.')
    case 'deprecated':
      return {
        rule: 'deprecated',
        severity: 'warning',
        summary: `${fault.name} of ${place} is deprecated`,
        advice: deprecationAdvice(authority, fault.description),
      }
    case 'missing': {
      const names = [...fault.arguments, ...fault.blocks.map((name) => `the block ${name}`)]
      return {
        rule: 'missing-argument',
        severity: 'error',
        summary: `${place} lacks ${listOf(names, MAX_NAMED)}`,
        advice: `${names.length > 1 ? 'They are' : 'It is'} required by ${authority}.`,
      }
    }
  }
}

/** A schema does not say what takes its place, unless the description does. */
export function deprecationAdvice(authority: string, description = ''): string {
  const told = /deprecat|instead/i.test(description) ? description : 'Its documentation may name a replacement.'
  return `It is marked so by ${authority}. ${told}`
}
