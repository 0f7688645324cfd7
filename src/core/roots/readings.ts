import type { Key } from '../base/json'
import { keySuffix } from '../config/address'
import type { Declaration, Resource } from '../config/types'
import { argumentValue } from '../eval/body'
import { Evaluator } from '../eval/evaluator'
import { instanceContext } from '../eval/expansion'
import type { ModuleInstance } from '../eval/module-instance'
import { repeated } from '../eval/outline'
import { asDeclared, sourceWorld } from '../eval/source-world'
import { NO_TRACE, type Trace } from '../eval/trace'
import { blank, map, type Value } from '../eval/value'
import { attributeOf } from '../hcl/ast'
import type { RootModel } from '../model/root-model'
import type { OutputRead } from '../results/root-map'
import { keysIn, scopesOf } from './instances'
import { outputReadsIn } from './output-reads'
import { settingIn } from './settings'
import { HOLE, stateName, storeOf, type Settings, type Store } from './state-address'

/** The attributes that hold the outputs, for each type of data source that reads another root. */
const OUTPUT_ATTRIBUTES = new Map([
  ['terraform_remote_state', ['outputs']],
  ['tfe_outputs', ['values', 'nonsensitive_values']],
])

export const readsState = (declaration: Declaration | undefined): declaration is Resource =>
  declaration?.kind === 'data' && OUTPUT_ATTRIBUTES.has(declaration.type)

/** What one instance of such a data source asks for. */
export interface Reading {
  address: string
  resource: Resource
  key: Key | undefined
  backend: string
  store: Store | undefined
  /** The name of the state within the store. */
  state: string
  /** What it asks for is made of a secret. */
  isHidden: boolean
  outputs: OutputRead[]
}

function readingOf(model: RootModel, evaluator: Evaluator, scope: ModuleInstance, resource: Resource, key: Key | undefined): Reading {
  const { body, type } = resource
  const context = evaluator.run(() => instanceContext(evaluator, scope, resource, key))
  const argument: Settings = (name) => settingIn(body, name, context)
  const isHosted = type === 'tfe_outputs'
  const provider = model.configuration.root.definition.providers.get(['tfe', resource.provider?.alias ?? []].flat().join('.'))
  const ofProvider: Settings = (name) => provider && settingIn(provider.body, name, evaluator.contextOf(evaluator.root, 'tfe', 'provider'))
  const hosted: Settings = (name) => (name === 'workspaces.name' ? argument('workspace') : (argument(name) ?? ofProvider(name)))
  const backend = isHosted ? 'remote' : (argument('backend') ?? HOLE)
  const store = storeOf(backend, isHosted ? hosted : (name) => argument(`config.${name}`), evaluator.rootDir, model.source)
  const hides = (name: string): boolean =>
    attributeOf(body, name) !== undefined &&
    model.hides(evaluator.run(() => argumentValue(body, name, context)) ?? blank('opaque', NO_TRACE))
  return {
    address: scope.prefix + resource.key + keySuffix(key),
    resource,
    key,
    backend: hides('backend') ? HOLE : backend,
    store,
    state: store ? stateName(store, (!isHosted && argument('workspace')) || 'default') : HOLE,
    isHidden: hides('workspace') || hides('config'),
    outputs: [],
  }
}

/** Every instance in a root, and in its modules, that reads another root's state. */
export function readingsOf(model: RootModel): Reading[] {
  const { configuration, source, inputs, options } = model
  if (!configuration.modules.some(({ definition }) => [...(definition?.resources.values() ?? [])].some(readsState))) return []
  // Each instance's outputs are an opaque value with a trace of its own, by which it is known wherever it travels.
  const owners = new Map<Trace, string>()
  const instanceValue = (address: string, { type }: Resource): Value => {
    const entries = (OUTPUT_ATTRIBUTES.get(type) ?? []).map((name): [string, Value] => {
      // The outline keeps what is taken out of the outputs from passing for them.
      const outputs = repeated('map', blank('opaque', NO_TRACE), { kind: 'attribute', instance: address, path: [name], unknown: false })
      owners.set(outputs.trace, address)
      return [name, outputs]
    })
    const others = ['backend', 'config', 'defaults', 'workspace', 'organization', 'id']
    return map([...entries, ...others.map((name): [string, Value] => [name, blank('opaque', NO_TRACE)])], NO_TRACE)
  }
  const evaluator: Evaluator = new Evaluator(configuration, source, {
    ...sourceWorld(inputs, options.workspace),
    resource(scope, resource) {
      const find = (key: Key | undefined): Value => instanceValue(scope.prefix + resource.key + keySuffix(key), resource)
      return asDeclared(scope, resource, evaluator, OUTPUT_ATTRIBUTES.has(resource.type) && resource.kind === 'data' ? find : undefined)
    },
  })
  const scopes = scopesOf(evaluator)
  const readings: Reading[] = []
  for (const scope of scopes) {
    for (const resource of [...(scope.module.definition?.resources.values() ?? [])].filter(readsState))
      for (const key of keysIn(evaluator, scope, resource)) readings.push(readingOf(model, evaluator, scope, resource, key))
  }
  const reads = outputReadsIn({
    evaluator,
    scopes,
    starts: model.graph.nodes.filter(({ declaration }) => readsState(declaration)),
    owners,
  })
  return readings.map((reading) => ({ ...reading, outputs: reads.get(reading.address) ?? [] }))
}
