import type { Flavour } from '../base/version'
import { listOf } from '../base/words'
import { plainAddress } from '../graph/describe'
import { visit, visitAttributes, type Expression } from '../hcl/ast'
import { encloses, rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'
import { danglingReferences, didYouMean, wholeModules, type Dangling } from './unresolved'

const MAX_OUTPUTS_NAMED = 5

/** The expressions around a reference. */
function enclosing({ from, span }: Dangling): Expression[] {
  const around: Expression[] = []
  const collect = (expression: Expression): void =>
    visit(expression, (each) => {
      if (encloses(each, span)) around.push(each)
    })
  const declaration = from.kind === 'variable' ? from.module.call : from.declaration
  if (declaration?.kind === 'local') collect(declaration.expression)
  else if (declaration) visitAttributes(declaration.body, ({ expression }) => collect(expression))
  return around
}

function meaningInDependsOn(module: string, flavour: Flavour): string {
  return flavour === 'tofu'
    ? `OpenTofu accepts the entry and waits for nothing. Terraform would wait for all of ${module}`
    : `Terraform accepts the entry and waits for all of ${module}. OpenTofu would wait for nothing`
}

export function unknownOutput(model: RootModel): Finding[] {
  const { configuration, graph } = model
  const whole = wholeModules(configuration)
  return danglingReferences(model).flatMap((reference): Finding[] => {
    const { from, span, target, kind, role, scope } = reference
    const [, address = '', name = ''] = (kind === 'output' && /^(.*)\.output\.([^.]*)$/.exec(target)) || []
    const child = graph.byAddress.get(address)?.child
    const definition = child && whole(child)
    if (!definition || !child.call) return []

    // Unlike an undeclared name, a missing output fails only when it is evaluated, and try() and can() catch that.
    const around = enclosing(reference)
    if (around.some((each) => each.kind === 'call' && (each.name === 'try' || each.name === 'can'))) return []
    const orders = role === 'depends_on'
    const severity = orders || around.some((each) => each.kind === 'conditional') ? 'warning' : 'error'
    if (severity === 'warning' && scope.installed) return []

    const subject = plainAddress(from)
    const outputs = [...definition.outputs.keys()]
    const offered = outputs.length > 0 ? `its outputs are ${listOf(outputs, MAX_OUTPUTS_NAMED)}` : 'it has no outputs'
    const whenTaken = severity === 'warning' && !orders ? ', which fails whenever that part of the condition is used' : ''
    const alternative = orders ? `, or write module.${child.call.name} to wait for all of it` : ''
    return [
      {
        rule: 'unknown-output',
        severity,
        summary: `${orders ? `The depends_on of ${subject} names` : `${subject} uses`} ${name}, which is not an output of ${address}`,
        advice: `${didYouMean(name, outputs)}Name an output that exists${alternative}.`,
        range: rangeOf(span),
        subject,
        steps: [
          model.step(subject, `${subject} names the output ${name} of ${address}${whenTaken}`, [span]),
          model.step(address, `${address} has no such output: ${offered}`, [child.call.header]),
          ...(orders ? [model.step(subject, meaningInDependsOn(address, configuration.flavour), [])] : []),
        ],
      },
    ]
  })
}
