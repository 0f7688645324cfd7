import { listOf } from '../../base/words'
import { showPath } from '../../explain/show'
import { attributeOf, blocksOf } from '../../hcl/ast'
import { rangeOf } from '../../hcl/source'
import type { PlanDiagnostic } from '../../plan/messages'
import type { Finding } from '../../results/finding'
import type { RunContext } from '../rule'

/** Terraform records the change before it refuses it, so the partial plan says what forces it. */
export function preventedDestroy({ summary, detail, address }: PlanDiagnostic, { model, explainer }: RunContext): Finding[] {
  if (!explainer || !summary.endsWith('cannot be destroyed')) return []
  const { facts } = explainer
  const change = facts.changeAt(/^Resource (?:instance )?(.+?) has (?:lifecycle\.)?prevent_destroy/.exec(detail)?.[1] ?? address ?? '')
  const declaration = change && model.graph.byAddress.get(change.block)?.declaration
  const lifecycles = declaration && 'body' in declaration ? blocksOf(declaration.body, 'lifecycle') : []
  const [guard] = lifecycles.flatMap(({ body }) => attributeOf(body, 'prevent_destroy') ?? [])
  if (!change || !guard || (change.action !== 'replace' && change.action !== 'delete')) return []

  const forcing = change.replacePaths.map((path) => model.secrets.mask(showPath(path)))
  const fate = change.action === 'delete' ? 'deleted' : `replaced${forcing.length > 0 ? ` because of ${listOf(forcing, 3)}` : ''}`
  const others = facts.instancesOf(change.block).filter((other) => other !== change && ['replace', 'delete'].includes(other.action))
  const refusal = model.step(change.address, `prevent_destroy forbids destroying ${change.address}`, [guard])
  const note =
    others.length > 0
      ? `It also stops ${listOf(
          others.map((other) => other.address),
          3,
        )}.`
      : undefined
  const { roots, steps } = explainer.traceChange(change)
  return [
    {
      rule: 'prevent-destroy',
      severity: 'error',
      summary: `${change.address} would be ${fate}, which prevent_destroy forbids`,
      advice: '',
      range: rangeOf(guard),
      subject: change.address,
      roots,
      steps: [...steps, { ...refusal, note }],
    },
  ]
}
