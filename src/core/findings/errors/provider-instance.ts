import { evaluate } from '../../eval/evaluate'
import type { Evaluator } from '../../eval/evaluator'
import { expansionOf, keysOf } from '../../eval/expansion'
import { keyOf } from '../../eval/failures'
import { whereFrom } from '../../explain/provenance'
import { attributeOf } from '../../hcl/ast'
import { rangeOf } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import type { PlanDiagnostic } from '../../plan/messages'
import type { Finding } from '../../results/finding'
import { rootProviderBlock } from '../child-providers'
import type { RunContext } from '../rule'
import { evaluatorFor, withEdits } from './edits'

const MESSAGE =
  /^To work with (.+?)(?: \([\w ]+\))* its original provider instance at (provider\["([^"]+)"\]\.([\w-]+))\["(.*?)"\] is required/

/** In OpenTofu, a key that leaves a provider's `for_each` takes away what is needed to destroy the objects that left with it. */
export function missingProviderInstance({ summary, detail }: PlanDiagnostic, context: RunContext): Finding[] {
  const { model } = context
  const [, subject, provider, source, alias, key] =
    (summary === 'Provider instance not present' && MESSAGE.exec(model.secrets.mask(detail))) || []
  const block = source ? rootProviderBlock(model.configuration, source, alias) : undefined
  const attribute = block && attributeOf(block.body, 'for_each')
  if (!subject || !provider || !source || !block || !attribute) return []
  const name = keyOf(block)
  const lacksKey = ({ configuration }: RootModel, over: Evaluator): boolean => {
    const body = rootProviderBlock(configuration, source, alias)?.body
    const expansion = body && over.run(() => expansionOf(body, over.contextOf(over.root, name, 'provider')))
    return !expansion || keysOf(expansion)?.includes(key) !== true
  }
  const evaluator = evaluatorFor(context, model)
  const keys = evaluator.run(() => evaluate(attribute.expression, evaluator.contextOf(evaluator.root, name, 'provider')))
  if (!('items' in keys || keys.type === 'map') || !lacksKey(model, evaluator)) return []
  const instance = `${provider}["${key}"]`
  const finding: Finding = {
    rule: 'missing-provider',
    severity: 'error',
    summary: `${subject} cannot be destroyed, because its provider instance "${key}" left with it`,
    advice: `Put "${key}" back in the provider's for_each alone, apply to destroy the object, then take it out again.`,
    range: rangeOf(attribute.expression),
    subject,
    provider: instance,
    steps: [
      ...whereFrom(model, evaluator, keys, { shapeOnly: true }),
      model.step(provider, `The for_each of ${name} has no key "${key}"`, [attribute]),
      model.step(subject, `State records that ${subject} is managed by ${instance}`, []),
    ],
  }
  return [withEdits(finding, context, evaluator, provider, lacksKey)]
}
