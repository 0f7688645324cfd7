import { nestedBlockOf, schemaAt } from '../schema/lookup'
import type { AttributeSchema, BlockSchema, NestedBlock } from '../schema/types'
import { candidateOf, nameLength, type Candidate, type Offer } from './offer'
import { restOfLine, siblingsOf, type Place } from './place'
import { fieldOfAttribute, type Field } from './shapes'

/** Numbers the tab stops of one snippet. */
export function stops(): (placeholder?: string) => string {
  let count = 0
  return (placeholder) => (placeholder ? `\${${++count}:${placeholder}}` : `$${++count}`)
}

type Stop = ReturnType<typeof stops>

const indented = (lines: string[]): string[] => lines.map((line) => `\t${line}`)

/** What a body must have beyond `present`, aligned as `fmt` would. A value is left bare, as it is a reference as often as a literal. */
function requiredLines({ attributes, blocks }: BlockSchema, stop: Stop, present = new Set<string>()): string[] {
  const names = [...attributes].flatMap(([name, { required }]) => (required && !present.has(name) ? [name] : []))
  const width = Math.max(...names.map(({ length }) => length))
  const nested = [...blocks].filter(([name, { minItems }]) => minItems > 0 && !present.has(name))
  return [
    ...names.map((name) => `${name.padEnd(width)} = ${stop()}`),
    ...nested.flatMap(([name, { schema }]) => `${name} ${bodySnippet(schema, stop)}`.split('\n')),
  ]
}

/** A pair of braces around what the body must have. */
export function bodySnippet(schema: BlockSchema | undefined, stop: Stop): string {
  const lines = schema ? requiredLines(schema, stop) : []
  return ['{', ...indented(lines.length > 0 ? lines : [stop()]), '}'].join('\n')
}

export function argumentCandidate(name: string, field: Field): Candidate {
  const detail = [field.detail, field.setting === 'required' && 'required'].filter(Boolean).join(', ')
  return { ...candidateOf(name, 'argument', field), detail, text: `${name} = ` }
}

function blockCandidate(name: string, { labels, minItems, schema }: NestedBlock): Candidate {
  const { description, deprecated } = schema
  const candidate = candidateOf(name, 'block', { detail: minItems > 0 ? 'block, required' : 'block', description, deprecated })
  // The body depends on the label, whose completion writes the rest.
  if (labels[0] === 'type' || name === 'provider') return { ...candidate, text: `${name} `, snippet: `${name} "$0"`, continues: true }
  const stop = stops()
  const header = [name, ...labels.map((label) => `"${stop(label)}"`)].join(' ')
  return { ...candidate, text: `${name} `, snippet: `${header} ${bodySnippet(schema, stop)}` }
}

/** The blocks that `dynamic` can make. */
export function repeatableIn(schema: BlockSchema): [string, NestedBlock][] {
  return [...schema.blocks.keys(), ...schema.attributes.keys()].flatMap((name): [string, NestedBlock][] => {
    const block = nestedBlockOf(schema, name)
    return block && !block.meta ? [[name, block]] : []
  })
}

function rankOf({ required, deprecated, meta }: Pick<AttributeSchema, 'required' | 'deprecated' | 'meta'>): number {
  return required ? 0 : deprecated ? 3 : meta ? 2 : 1
}

function candidatesIn(schema: BlockSchema, present: Set<string>): Candidate[] {
  const ranked: [number, Candidate][] = []
  for (const [name, attribute] of schema.attributes)
    if ((attribute.required || attribute.optional) && !attribute.asBlocks && !present.has(name))
      ranked.push([rankOf(attribute), argumentCandidate(name, fieldOfAttribute(attribute))])
  for (const name of [...schema.blocks.keys(), ...schema.attributes.keys()]) {
    const block = nestedBlockOf(schema, name)
    const isSingle = block?.maxItems === 1 || block?.nesting === 'single' || block?.nesting === 'group'
    if (
      !block ||
      (isSingle && present.has(name)) ||
      (schema.attributes.get(name)?.computed === true && !schema.attributes.get(name)?.optional)
    )
      continue
    const required = block.minItems > 0 && !present.has(name)
    ranked.push([rankOf({ required, deprecated: block.schema.deprecated, meta: block.meta }), blockCandidate(name, block)])
  }
  return ranked.toSorted(([a], [b]) => a - b).map(([, candidate]) => candidate)
}

/** A name that is followed by its value or body is being changed, and needs no second one. */
export function namesOffer(place: Place, candidates: Candidate[], present: Set<string>): Offer {
  const rest = restOfLine(place)
  const after = nameLength(rest)
  if (!/^\s*[={"]/.test(rest.slice(after))) return { candidates, after, isOpen: present.has(place.typed) }
  const bare = candidates.map((each) => ({ ...each, text: each.label, snippet: undefined, continues: false }))
  return { candidates: bare, after, isOpen: true }
}

/** The arguments and blocks that can begin a line. */
export function bodyOffer(place: Place): Offer | undefined {
  const { model, schemas, file, steps, blocks } = place
  const schema = schemaAt(model, schemas, file.name, steps)
  if (!schema) return undefined
  const present = siblingsOf(place)
  const dynamics = blocks.length === steps.length ? (blocks.at(-1)?.body.blocks.filter(({ type }) => type === 'dynamic') ?? []) : []
  for (const { labels } of dynamics) present.add(labels[0] ?? '')
  // Terraform refuses the two together.
  if (present.has('count') && schema.attributes.get('for_each')?.meta) present.add('for_each')
  else if (present.has('for_each') && schema.attributes.get('count')?.meta) present.add('count')

  const candidates = candidatesIn(schema, present)
  if (repeatableIn(schema).length > 0 || (schema.open && /^(resource|data|ephemeral|provider)$/.test(steps[0]?.type ?? ''))) {
    const description = 'Makes one nested block for each element of a collection.'
    candidates.push({
      label: 'dynamic',
      kind: 'block',
      detail: 'block',
      description,
      text: 'dynamic ',
      snippet: 'dynamic "$0"',
      continues: true,
    })
  }
  const missing = requiredLines(schema, stops(), present)
  if (missing.length > 1 && place.typed === '' && restOfLine(place).trim() === '') {
    const snippet = missing.join('\n')
    candidates.unshift({
      label: 'all required',
      kind: 'argument',
      detail: 'every one that is missing',
      text: snippet.replaceAll(/\$\d+/g, ''),
      snippet,
    })
  }
  return namesOffer(place, candidates, present)
}
