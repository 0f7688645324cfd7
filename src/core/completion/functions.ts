import { cached } from '../base/collections'
import type { Flavour } from '../base/version'
import { providerSource } from '../config/providers'
import type { Signature } from '../results/completion'
import type { ProviderFunction } from '../schema/types'
import { BUILT_IN_FUNCTIONS } from './function-table'
import { calleeOf, type Place } from './place'

const builtIn = new Map<Flavour, Map<string, ProviderFunction>>()

export function builtInFunctions(flavour: Flavour): ReadonlyMap<string, ProviderFunction> {
  return cached(builtIn, flavour, () => {
    const functions = new Map<string, ProviderFunction>()
    for (const [name, [written, returns, description, onlyIn = flavour]] of Object.entries(BUILT_IN_FUNCTIONS)) {
      const parameters = Array.from(written.matchAll(/(…?)(\w+) ([^,]+)/g), ([, dots, parameter = '', type = '']) => ({
        name: parameter,
        type,
        variadic: dots !== '',
      }))
      if (onlyIn === flavour) functions.set(name, { parameters, returns, description })
    }
    return functions
  })
}

/** A provider's functions can be called only in a module that requires it. */
export function functionsAt({ model: { configuration }, schemas, module }: Place): Map<string, ProviderFunction> {
  const functions = new Map(builtInFunctions(configuration.flavour))
  for (const provider of module.definition?.requiredProviders.keys() ?? []) {
    const source = providerSource(configuration, module, provider)
    for (const name of schemas?.types(source, 'function') ?? []) {
      const known = schemas?.function(source, name)
      if (known) functions.set(`provider::${provider}::${name}`, known)
    }
  }
  return functions
}

export function labelOf(name: string, known: ProviderFunction): Pick<Signature, 'label' | 'parameters'> {
  let label = `${name}(`
  const parameters = known.parameters.map(({ name: parameter, type, variadic }, index): [number, number] => {
    if (index > 0) label += ', '
    return [label.length, (label += `${variadic ? '…' : ''}${parameter} ${type}`).length]
  })
  return { label: `${label}) ${known.returns}`, parameters }
}

/** Of the innermost call around the cursor. */
export function signatureAt(place: Place): Signature | null {
  const call = place.frame.kind === 'comment' ? undefined : place.inner.findLast((frame) => calleeOf(place, frame))
  const name = calleeOf(place, call) ?? ''
  const known = call && functionsAt(place).get(name)
  if (!known) return null
  const { parameters, description = '' } = known
  return {
    ...labelOf(name, known),
    description,
    active: parameters.at(-1)?.variadic ? Math.min(call.commas, parameters.length - 1) : call.commas,
  }
}
