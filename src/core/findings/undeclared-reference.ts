import { cached, groupBy } from '../base/collections'
import type { ModuleDefinition } from '../config/types'
import { plainAddress } from '../graph/describe'
import { rangeOf } from '../hcl/source'
import { moduleName } from '../model/providers'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'
import { danglingReferences, didYouMean, wholeModules } from './unresolved'

/** For each module. A search compares with every name, so one for every reference would take quadratic time. */
const MAX_SEARCHES = 100

function namesIn({ resources, variables, locals, calls }: ModuleDefinition): string[] {
  const prefixed = (prefix: string, declared: Map<string, unknown>): string[] => Array.from(declared.keys(), (name) => `${prefix}.${name}`)
  return [...resources.keys(), ...prefixed('var', variables), ...prefixed('local', locals), ...prefixed('module', calls)]
}

const bare = (name: string): string => name.replace(/^(var|local|module|data|ephemeral)\./, '')

/** The same name under another prefix, as `local.region` is for `var.region`, comes before a misspelling. */
function hintsIn(definition: ModuleDefinition): (key: string) => string {
  const names = namesIn(definition)
  const twins = groupBy(names, bare)
  const hints = new Map<string, string>()
  let searches = 0
  return (key) =>
    cached(hints, key, () => {
      const twin = twins.get(bare(key))?.[0]
      if (twin) return `Did you mean ${twin}? `
      return searches++ < MAX_SEARCHES ? didYouMean(key, names) : ''
    })
}

export function undeclaredReference(model: RootModel): Finding[] {
  const whole = wholeModules(model.configuration)
  const hints = new Map<ModuleDefinition, (key: string) => string>()
  return danglingReferences(model).flatMap(({ from, span, target, kind, scope }): Finding[] => {
    const definition = whole(scope)
    if (kind === 'output' || !definition) return []
    const key = target.slice(scope.prefix.length)
    const hint = cached(hints, definition, () => hintsIn(definition))(key)
    const subject = plainAddress(from)
    const reach = scope.parent ? ' A module sees only its own declarations, so a value from its caller needs a variable.' : ''
    return [
      {
        rule: 'undeclared-reference',
        severity: 'error',
        summary: `${key} is not declared in ${moduleName(scope)}`,
        advice: hint ? hint.trim() : `Declare it, or correct the reference.${reach}`,
        range: rangeOf(span),
        subject,
        steps: [model.step(subject, `${subject} refers to ${key}`, [span])],
      },
    ]
  })
}
