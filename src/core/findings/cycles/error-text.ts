import { blockAddressOf } from '../../config/address'

/** What Terraform does at a node of its graph. */
export type Phase = 'evaluate' | 'destroy' | 'destroy-deposed' | 'close' | 'validate' | 'checks'

export interface Member {
  /** With instance keys, without Terraform's suffixes. Empty for the moment at which checks start. */
  address: string
  block: string
  phase: Phase
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`
// Commas also occur in instance keys and in OpenTofu's suffixes.
const NAME = new RegExp(String.raw`(?:${QUOTED}|\([^()]*\)|[^,\n"(])+`, 'g')
const ADDRESS = new RegExp(String.raw`^(?:${QUOTED}|[^\s"(])*`)
const HEADING = /^[\s*-]*(?:Error: )?Cycle(?::|$)/m

const PHASES: [RegExp, Phase][] = [
  [/execute checks/, 'checks'],
  [/deposed/, 'destroy-deposed'],
  [/destroy|orphan/, 'destroy'],
  [/close/, 'close'],
  [/validation/, 'validate'],
]

function memberOf(written: string): Member | undefined {
  const name = written.trim().replace(/^(?:[*-] )?(?:\[root\] )?/, '')
  const address = ADDRESS.exec(name)?.[0] ?? ''
  const suffix = name.slice(address.length)
  const phase = PHASES.find(([pattern]) => pattern.test(suffix))?.[1] ?? 'evaluate'
  const isAddress = /\.[^.]/.test(address) && !address.startsWith('meta.count-boundary')
  return isAddress || phase === 'checks' ? { address, block: blockAddressOf(address), phase } : undefined
}

/** The members of each cycle that an error lists. Their order means nothing. */
export function parseCycles(text: string): Member[][] {
  return text
    .split(HEADING)
    .slice(1)
    .map((list) => (list.match(NAME) ?? []).flatMap((name) => memberOf(name) ?? []))
    .filter((members) => members.length > 0)
}

export function isDestroy({ phase }: Member): boolean {
  return phase === 'destroy' || phase === 'destroy-deposed'
}

export function describeMember({ address, phase }: Member): string {
  const words: Record<Phase, string> = {
    evaluate: address,
    destroy: `the destruction of ${address}`,
    'destroy-deposed': `the destruction of the old ${address}`,
    close: `the end of ${address}`,
    validate: `the validation of ${address}`,
    checks: 'the start of the check blocks',
  }
  return words[phase]
}
