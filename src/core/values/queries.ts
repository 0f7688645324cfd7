import type { RootModel } from '../model/root-model'
import type { ValueAnswer, ValueHint, ValueSubject } from '../results/value'
import { valueAnswer } from './answer'
import type { LiveFacts } from './facts'
import { valueHints } from './hints'
import type { ValueScope } from './scope'
import { scopeOf } from './subject'

const MAX_MODULE_INSTANCES = 2000

interface ValueQueries {
  value: (asked: { subject: ValueSubject; rows?: number | undefined }) => ValueAnswer | null
  valueHints: (asked: { filename: string; fromLine: number; toLine: number }) => ValueHint[]
  moduleInstances: () => string[]
}

function moduleInstances(scope: ValueScope): string[] {
  const addresses: string[] = []
  for (const module of scope.model.configuration.modules)
    for (const { address } of module.definition ? scope.instancesOf(module) : [])
      if (addresses.push(address) === MAX_MODULE_INSTANCES) return addresses
  return addresses
}

export function valueQueries(model: RootModel, facts: LiveFacts | undefined): ValueQueries {
  return {
    value: ({ subject, rows }) => valueAnswer(scopeOf(model, facts), subject, rows),
    valueHints: ({ filename, fromLine, toLine }) => valueHints(scopeOf(model, facts), filename, fromLine, toLine),
    moduleInstances: () => moduleInstances(scopeOf(model, facts)),
  }
}
