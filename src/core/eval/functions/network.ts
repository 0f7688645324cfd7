import type { Json } from '../../base/json'
import { allOf } from '../trace'
import { blankFrom, scalar, shapeOf, toJson, type Value } from '../value'
import { asInteger, integerOf, refuse, textOf } from './arguments'
import { failure, listFrom, opaque } from './structure'
import type { PlainFunction } from './types'

interface Network {
  base: number
  bits: number
}

const sizeOf = (bits: number): number => 2 ** (32 - bits)
const dotted = (address: number): string => [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.')

/** `undefined` for IPv6, and `null` for text that is no prefix at all. */
function parseNetwork(prefix: Json): Network | null | undefined {
  if (typeof prefix !== 'string') return null
  if (prefix.includes(':')) return undefined
  const octets = /^(\d+)\.(\d+)\.(\d+)\.(\d+)\/(\d+)$/.exec(prefix)?.slice(1).map(Number)
  const bits = octets?.pop()
  if (!octets || bits === undefined || bits > 32 || octets.some((octet) => octet > 255)) return null
  const address = octets.reduce((high, octet) => high * 256 + octet)
  return { base: address - (address % sizeOf(bits)), bits }
}

function onNetwork(compute: (network: Network, ...numbers: number[]) => string | undefined): PlainFunction {
  return (prefix, ...numbers) => {
    const network = parseNetwork(textOf(prefix))
    if (network === null || numbers.length !== compute.length - 1) refuse()
    return network && compute(network, ...numbers.map(integerOf))
  }
}

/** Each subnet starts where the one before it ended, so it depends on those and on none after it. */
export function cidrsubnets(prefix: Value, ...extensions: Value[]): Value {
  const blanked = blankFrom([prefix, ...extensions])
  if (blanked) return blanked
  const network = parseNetwork(toJson(prefix))
  if (!network) return network === null ? failure(prefix) : opaque(prefix, ...extensions)
  // Terraform starts from the subnet before the first, which wraps around at address zero.
  if (network.base === 0) return opaque(prefix, ...extensions)
  let free = network.base
  let trace = shapeOf(prefix)
  const subnets = extensions.map((extension): Value => {
    const bits = network.bits + (asInteger(extension) ?? 0)
    const start = Math.ceil(free / sizeOf(bits)) * sizeOf(bits)
    free = start + sizeOf(bits)
    trace = allOf([trace, shapeOf(extension)])
    const fits = bits > network.bits && bits <= 32 && free <= network.base + sizeOf(network.bits)
    return fits ? scalar(`${dotted(start)}/${bits}`, trace) : { type: 'error', trace }
  })
  return listFrom(subnets, [])
}

export const NETWORK_FUNCTIONS: Record<string, PlainFunction> = {
  cidrnetmask: onNetwork(({ bits }) => dotted(2 ** 32 - sizeOf(bits))),
  cidrhost: onNetwork(({ base, bits }, host) =>
    host >= sizeOf(bits) || host < -sizeOf(bits) ? refuse() : dotted(base + (host < 0 ? sizeOf(bits) + host : host)),
  ),
  cidrsubnet: onNetwork(({ base, bits }, extension, index) => {
    if (extension < 0 || index < 0) return undefined
    if (bits + extension > 32 || index >= 2 ** extension) refuse()
    return `${dotted(base + index * sizeOf(bits + extension))}/${bits + extension}`
  }),
}
