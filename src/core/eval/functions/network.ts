import ipaddr from 'ipaddr.js'
import type { Json } from '../../base/json'
import { asString } from '../convert'
import { allOf } from '../trace'
import { blankFrom, fromJson, scalar, shapeOf, type Value } from '../value'
import { asBigInteger, asInteger, integerOf, refuse, textOf } from './arguments'
import { onText } from './strings'
import { failure, listFrom, opaque } from './structure'
import type { PlainFunction } from './types'

interface Network {
  base: bigint
  bits: number
  width: 32 | 128
}

const MAX_EXTENSION = 32

const bigIntegerOf = (json: Json): bigint => asBigInteger(fromJson(json)) ?? refuse()
const sizeOf = ({ width }: Network, bits: number): bigint => 1n << BigInt(width - bits)
const joined = (parts: number[], bits: bigint): bigint => parts.reduce((high, part) => (high << bits) + BigInt(part), 0n)
/** Go takes these for IPv4 in some steps and for IPv6 in others. */
const isMapped = (address: bigint): boolean => address >> 32n === 0xffffn

function written({ width }: Network, address: bigint): string | undefined {
  if (width === 32) return [24n, 16n, 8n, 0n].map((shift) => (address >> shift) & 255n).join('.')
  const groups = Array.from({ length: 8 }, (_, index) => Number((address >> BigInt(112 - 16 * index)) & 0xffffn))
  return isMapped(address) ? undefined : new ipaddr.IPv6(groups).toRFC5952String()
}

/** `null` for text that is no prefix at all. Terraform reads a leading zero as decimal, where the library reads it as octal. */
function parseNetwork(prefix: string): Network | null | undefined {
  const [, host = '', length] = /^([\da-f:.]+)\/(\d+)$/i.exec(prefix) ?? []
  const [bits, width] = [Number(length), host.includes(':') ? 128 : 32] as const
  if (width === 128 && (host.includes('.') || /\w{5}/.test(host))) return undefined
  const octets = /^\d+(\.\d+){3}$/.test(host) ? host.split('.').map(Number) : undefined
  if (bits > width || !(width === 128 ? ipaddr.IPv6.isValid(host) : octets?.every((octet) => octet <= 255))) return null
  const address = octets ? joined(octets, 8n) : joined(ipaddr.IPv6.parse(host).parts, 16n)
  const spare = BigInt(width - bits)
  return isMapped(address) ? undefined : { base: (address >> spare) << spare, bits, width }
}

function networkOf(prefix: string): Network | undefined {
  const network = parseNetwork(prefix)
  return network === null ? refuse() : network
}

function onNetwork(compute: (network: Network, ...numbers: Json[]) => string | undefined): PlainFunction {
  return (prefix, ...numbers) => {
    const network = networkOf(textOf(prefix))
    return numbers.length === compute.length - 1 ? network && compute(network, ...numbers) : refuse()
  }
}

function subnet(network: Network, start: bigint, bits: number): string | undefined {
  const address = written(network, start)
  return address && `${address}/${bits}`
}

/** Each subnet starts where the one before it ended, so it depends on those and on none after it. */
export function cidrsubnets(prefix: Value, ...extensions: Value[]): Value {
  const blanked = blankFrom([prefix, ...extensions])
  if (blanked) return blanked
  const network = parseNetwork(asString(prefix) ?? '')
  if (!network) return network === null ? failure(prefix) : opaque(prefix, ...extensions)
  // Terraform starts from the subnet before the first, which wraps around at address zero.
  if (network.base === 0n) return opaque(prefix, ...extensions)
  let free = network.base
  let trace = shapeOf(prefix)
  const subnets = extensions.map((extension): Value => {
    const added = asInteger(extension) ?? 0
    const bits = network.bits + added
    trace = allOf([trace, shapeOf(extension)])
    if (added < 1 || added > MAX_EXTENSION || bits > network.width) return { type: 'error', trace }
    const size = sizeOf(network, bits)
    const start = ((free + size - 1n) / size) * size
    free = start + size
    if (free > network.base + sizeOf(network, network.bits)) return { type: 'error', trace }
    const text = subnet(network, start, bits)
    return text === undefined ? { type: 'opaque', trace } : scalar(text, trace)
  })
  return listFrom(subnets, [])
}

function cidrcontains(prefix: string, contained: string): boolean | undefined {
  const outer = networkOf(prefix)
  const inner = networkOf(contained.includes('/') ? contained : `${contained}/${contained.includes(':') ? 128 : 32}`)
  if (!outer || !inner) return undefined
  if (outer.width !== inner.width) refuse()
  return inner.bits >= outer.bits && inner.base >= outer.base && inner.base < outer.base + sizeOf(outer, outer.bits)
}

export const NETWORK_FUNCTIONS: Record<string, PlainFunction> = {
  cidrnetmask: onNetwork((network) =>
    network.width === 32 ? written(network, sizeOf(network, 0) - sizeOf(network, network.bits)) : refuse(),
  ),
  cidrhost: onNetwork((network, number) => {
    const [host, size] = [bigIntegerOf(number), sizeOf(network, network.bits)]
    return host >= size || host < -size ? refuse() : written(network, network.base + (host < 0n ? size + host : host))
  }),
  cidrsubnet: onNetwork((network, added, number) => {
    const [bits, index] = [network.bits + integerOf(added), bigIntegerOf(number)]
    // Terraform checks only the low 64 bits of the index.
    if (bits < network.bits || index < 0n || index >= 2n ** 64n) return undefined
    if (bits > network.width || index >= 1n << BigInt(bits - network.bits)) refuse()
    return subnet(network, network.base + index * sizeOf(network, bits), bits)
  }),
  cidrcontains: onText(cidrcontains),
}
