import type { GraphNode } from '../graph/types'
import { downstreamOf } from '../graph/walk'
import { attributeOf, blocksOf, constantOf, type Attribute } from '../hcl/ast'
import type { UnquotedStep } from './reason'

function settingOf({ declaration, kind }: GraphNode): Attribute | undefined {
  const lifecycles = kind === 'resource' && declaration && 'body' in declaration ? blocksOf(declaration.body, 'lifecycle') : []
  const asking = lifecycles.find(({ body }) => String(constantOf(body, 'create_before_destroy')) === 'true')
  return asking && attributeOf(asking.body, 'create_before_destroy')
}

/** Adds to a replacement's step that the new object comes first. The setting spreads to all that its resource depends on. */
export function withCreatesFirst(step: UnquotedStep, node: GraphNode | undefined): UnquotedStep {
  const asker = node && [...downstreamOf([node])].find(settingOf)
  const setting = asker && settingOf(asker)
  const why = !asker ? '' : asker === node ? ', as its lifecycle asks' : `. It inherits that from ${asker.address}, which depends on it`
  const note = [step.note, `The new object is created before the old is destroyed${why}.`].filter(Boolean).join(' ')
  return { ...step, note, spans: setting ? [...step.spans.slice(0, 5), setting] : step.spans }
}
