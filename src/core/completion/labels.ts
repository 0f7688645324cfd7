import { providerSource } from '../config/providers'
import type { Mode } from '../config/types'
import { PROVISIONERS } from '../schema/language'
import { schemaAt } from '../schema/lookup'
import { bodySnippet, repeatableIn, stops } from './bodies'
import { nameLength, type Candidate, type Offer } from './offer'
import { restOfLine, type Place } from './place'

const MODES: Mode[] = ['resource', 'data', 'ephemeral', 'action']
const BACKENDS = ['local', 's3', 'azurerm', 'gcs', 'remote', 'http', 'consul', 'kubernetes', 'pg', 'oss', 'cos']

/** The local names of the providers that this module, or any other, is seen to use. */
export function providerNames({ model }: Place): string[] {
  const names = model.configuration.modules.flatMap(({ definition }) => [
    ...(definition?.requiredProviders.keys() ?? []),
    ...Array.from(definition?.providers.values() ?? [], ({ name }) => name),
    ...Array.from(definition?.resources.values() ?? [], ({ type }) => type.split('_', 1)[0] ?? ''),
  ])
  return [...new Set(names)]
}

/** Those in use come first. They are all that is known without schemas. */
function typesOf(place: Place, mode: Mode, own: string): string[] {
  const { model, schemas, module } = place
  const resources = model.configuration.modules.flatMap(({ definition }) => [...(definition?.resources.values() ?? [])])
  const isElsewhere = ({ header }: (typeof resources)[number]): boolean =>
    header.file !== place.file || header.start !== place.frames.at(-2)?.tokens[0]?.start
  const used = resources.filter((each) => each.kind === mode && (each.type !== own || isElsewhere(each))).map(({ type }) => type)
  const sources = new Set([...providerNames(place), 'terraform'].map((name) => providerSource(model.configuration, module, name)))
  const builtIn = mode === 'resource' ? ['terraform_data'] : mode === 'data' ? ['terraform_remote_state'] : []
  return [...new Set([...used, ...[...sources].flatMap((source) => schemas?.types(source, mode) ?? []), ...builtIn])]
}

function labelsFor(place: Place, type: string, own: string): string[] {
  const { model, schemas, file, steps } = place
  const schema = schemaAt(model, schemas, file.name, steps)
  if (type === 'dynamic') return schema ? repeatableIn(schema).map(([name]) => name) : []
  if (!schema?.blocks.get(type)?.meta) return []
  const mode = MODES.find((each) => each === type)
  if (mode) return typesOf(place, mode, own)
  if (type === 'provider') return providerNames(place).filter((name) => name !== 'terraform')
  return type === 'provisioner' ? [...PROVISIONERS.keys()] : type === 'backend' ? BACKENDS : []
}

/** For the first label of a block. Where nothing follows it, the rest of the block is written too. */
export function labelOffer(place: Place, typed: string): Offer | undefined {
  const { model, schemas, file, steps, frames } = place
  const [type, ...earlier] = frames.at(-2)?.tokens ?? []
  if (!type || earlier.length > 0) return undefined
  const rest = restOfLine(place)
  const after = nameLength(rest)
  const labels = labelsFor(place, type.text, typed + rest.slice(0, after))
  const candidates = labels.map((label): Candidate => ({ label, kind: 'type', text: label }))
  if (!/^"?\s*$/.test(rest.slice(after))) return { candidates, typed, after, isOpen: true }

  const scaffold = (label: string): string => {
    const stop = stops()
    const name = MODES.some((mode) => mode === type.text) ? ` "${stop('this')}"` : ''
    return `${label}"${name} ${bodySnippet(schemaAt(model, schemas, file.name, [...steps, { type: type.text, labels: [label] }]), stop)}`
  }
  const bare = (label: string): string => `${label}"${MODES.some((mode) => mode === type.text) ? ' "${1:this}"' : ''} {\n\t$0\n}`
  return {
    candidates: labels.map((label) => ({ label, kind: 'type', text: `${label}"`, snippet: bare(label), scaffold: () => scaffold(label) })),
    typed,
    after: rest.trimEnd().length,
    isDemanded: true,
  }
}
