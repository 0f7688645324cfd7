import { queriesOf } from '../../src/core/api/queries'
import { modelOf } from './model'

const body = (attributes, blocks = {}) => ({ attributes: new Map(Object.entries(attributes)), blocks: new Map(Object.entries(blocks)) })
const [required, optional, computed] = ['required', 'optional', 'computed'].map((flag) => ({ type: 'string', [flag]: true }))
const nested = (schema, more = {}) => ({ nesting: 'list', minItems: 0, labels: [], schema, ...more })

const TYPES = {
  cloud_net: body({ id: computed, id_list: computed, cidr: optional }),
  cloud_net_link: body({ id: computed }),
  cloud_host: body(
    {
      id: computed,
      old: { ...optional, deprecated: true },
      name: optional,
      name_prefix: optional,
      image: required,
      net_id: required,
      limits: { type: 'object', optional: true, nested: { nesting: 'single', schema: body({ cpu: optional, memory: required }) } },
    },
    { disk: nested(body({ size: required, label: optional }), { minItems: 1 }), boot: nested(body({ mode: optional }), { maxItems: 1 }) },
  ),
}

export const SCHEMAS = {
  version: () => '1.0.0',
  types: (source, kind) =>
    !source.endsWith('/cloud') ? [] : kind === 'resource' ? Object.keys(TYPES) : kind === 'function' ? ['parse'] : [],
  block: (_source, kind, type) => (kind === 'resource' ? TYPES[type] : undefined),
  function: () => ({ parameters: [{ name: 'text', type: 'string' }], returns: 'object' }),
}

/** Asks at the `‸` in one of the files. A lone text is main.tf. */
export function askAt(name: string, given: string | Record<string, string>, schemas?) {
  const files = typeof given === 'string' ? { 'main.tf': given } : given
  const [filename, text] = Object.entries(files).find(([, each]) => each.includes('‸'))!
  const lines = text.slice(0, text.indexOf('‸')).split('\n')
  const at = { filename, line: lines.length, column: Array.from(lines.at(-1)!).length + 1 }
  return queriesOf(modelOf({ ...files, [filename]: text.replace('‸', '') }), undefined, undefined, undefined, schemas)[name](at)
}

export const labelsAt = (given, schemas?) => askAt('completions', given, schemas)?.items.map(({ label }) => label) ?? []
