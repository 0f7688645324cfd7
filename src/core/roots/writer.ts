import { childOf, type Json } from '../base/json'
import { joinPath } from '../base/paths'
import { backendOf } from '../config/backend'
import type { Configuration } from '../config/types'
import { Evaluator } from '../eval/evaluator'
import { sourceWorld } from '../eval/source-world'
import type { RootModel } from '../model/root-model'
import { settingIn } from './settings'
import { HOLE, storeOf, type Settings, type Store } from './state-address'

/** A root, as the owner of states. */
export interface Writer {
  root: string
  backend: string
  store: Store | undefined
  outputs: ReadonlySet<string>
}

/** The settings that `init` recorded, which include `-backend-config`. They hold credentials, so only what addresses a state is asked for. */
function recordedSettings({ source, options }: RootModel, type: string): Settings | undefined {
  let backend: Json | undefined
  try {
    const text = source.read(joinPath(options.dataDir ?? joinPath(options.root, '.terraform'), 'terraform.tfstate'))
    backend = childOf(JSON.parse(text ?? '{}') as Json, 'backend')
  } catch {
    // Terraform refuses a damaged record too, until init writes another.
    return undefined
  }
  if (childOf(backend, 'type') !== type) return undefined
  const step = (json: Json | undefined, key: string): Json | undefined => childOf(Array.isArray(json) ? json[0] : json, key)
  return (name) => {
    const value = name.split('.').reduce(step, childOf(backend, 'config'))
    return typeof value === 'string' ? value : undefined
  }
}

export function backendTypeOf(configuration: Configuration): string {
  const block = backendOf(configuration)
  return block?.type === 'cloud' ? 'cloud' : (block?.labels[0] ?? 'local')
}

export function writerOf(model: RootModel): Writer {
  const { configuration, source, inputs, options } = model
  const { dir: root, outputs } = configuration.root.definition
  const block = backendOf(configuration)
  const backend = backendTypeOf(configuration)
  // OpenTofu allows variables and locals here.
  const evaluator = new Evaluator(configuration, source, sourceWorld(inputs, options.workspace))
  const context = evaluator.contextOf(evaluator.root, 'terraform', 'local')
  const recorded = block && recordedSettings(model, backend)
  const get: Settings = (name) => {
    const written = block && settingIn(block.body, name, context)
    if (written !== undefined && !written.includes(HOLE)) return written
    // The prefix is optional, but roots that share a bucket cannot all do without.
    const isLeftToInit = backend === 'gcs' && name === 'prefix' && !recorded
    return recorded?.(name) ?? written ?? (isLeftToInit ? HOLE : undefined)
  }
  return { root, backend, store: storeOf(backend, get, root, source), outputs: new Set(outputs.keys()) }
}
