import { providerKey } from '../config/definition'
import type { ModuleDefinition } from '../config/types'
import { Names, resourceAt } from './names'
import { candidateOf, keywords, nameLength, type Candidate, type Offer } from './offer'
import { calleeOf, restOfLine, type Place } from './place'
import { ownAddress, referencesIn } from './references'
import { fieldsOf, type Fields } from './shapes'

const EVENTS = ['before_create', 'after_create', 'before_update', 'after_update']
const NOT_BLOCKS = new Set(['var', 'local', 'path', 'terraform', 'each', 'count', 'self', 'action'])

function providersOf(definition: ModuleDefinition | undefined): Candidate[] {
  const required = [...(definition?.requiredProviders ?? [])].flatMap(([name, { aliases }]) => [name, ...aliases.map(providerKey)])
  const implied = Array.from(definition?.resources.values() ?? [], ({ type }) => type.split('_', 1)[0] ?? '')
  return [...(definition?.providers.keys() ?? []), ...required, ...implied].map((name) => candidateOf(name, 'reference', {}))
}

function typesAt(place: Place): Candidate[] {
  const call = (name: string, inside = '$0'): Candidate => ({ label: name, kind: 'type', text: name, snippet: `${name}(${inside})` })
  const { frame, frames } = place
  const isField = frame.kind === '{' && calleeOf(place, frames.at(-2)) === 'object'
  const calls = [call('list'), call('map'), call('set'), call('object', '{\n\t$0\n}'), call('tuple', '[$0]')]
  return [...keywords('string', 'number', 'bool', 'any'), ...calls, ...(isField ? [call('optional')] : [])]
}

/** Whole addresses are matched, so the dots that are typed belong to the word. */
function dotted(place: Place, candidates: Candidate[], isOpen = false): Offer {
  const before = place.file.text.slice(place.file.line(place.file.lineAt(place.offset)).start, place.offset)
  const typed = /[\p{ID_Continue}.-]*$/u.exec(before)![0]
  return { candidates, typed, after: nameLength(restOfLine(place)), isOpen, isDemanded: typed.endsWith('.') }
}

/** For an argument that takes addresses, keywords or a type in place of a value. `undefined` for any other, or where a value can follow. */
export function addressesAt(place: Place): Offer | undefined {
  const { module, steps, argument, inner, tokens, frame } = place
  const resolver = new Names(place)
  const blocks = (keeps: (root: string) => boolean): Candidate[] => {
    const names: Fields = new Map([...resolver.at(place)].filter(([root]) => keeps(root)))
    return referencesIn(names).filter(({ label }) => label !== ownAddress(place))
  }
  const isManaged = (root: string): boolean => !NOT_BLOCKS.has(root) && !/^(data|ephemeral|module)$/.test(root)
  const isListed = inner.length === 1 && frame.kind === '['
  const list = (candidates: Candidate[]): Offer => dotted(place, isListed ? candidates : [])
  const where = `${steps.map(({ type }) => type).join('.')} ${argument}`

  if (/^(variable|output) type$/.test(where)) {
    const isDefault = inner.some((each) => calleeOf(place, each) === 'optional' && each.commas > 0)
    const isKey = frame.kind === '{' && tokens.length === 0
    return { candidates: isDefault ? keywords('true', 'false', 'null') : isKey ? [] : typesAt(place) }
  }
  if (/^(\w+|check\.data) depends_on$/.test(where) && steps[0]?.type !== 'locals') return list(blocks((root) => !NOT_BLOCKS.has(root)))
  if (/^(resource|data|ephemeral|action|import|check\.data) provider$/.test(where) && inner.length === 0)
    return dotted(place, providersOf(module.definition))
  if (where === 'module providers' && frame.kind === '{') {
    const isValue = tokens.some(({ text }) => text === '=')
    return dotted(place, providersOf((isValue ? module : module.children.get(steps[0]?.labels[0] ?? ''))?.definition))
  }
  if (where === 'resource.lifecycle ignore_changes') {
    const own = resourceAt(place)
    const shape = own && resolver.instanceOf(module, own)
    const isGuessed = shape?.kind === 'object' && shape.basis === 'guessed'
    const settable = [...fieldsOf(shape)].filter(([, { setting, detail }]) => isGuessed || setting || detail === 'block')
    const candidates = settable.map(([name, field]) => candidateOf(name, 'attribute', field))
    return inner.length === 0 ? { candidates: keywords('all') } : { ...list(candidates), isOpen: isGuessed }
  }
  if (where === 'resource.lifecycle replace_triggered_by' && isListed) return tokens.length > 2 ? undefined : list(blocks(isManaged))
  if (where === 'resource.lifecycle.action_trigger events') return list(keywords(...EVENTS))
  if (where === 'resource.lifecycle.action_trigger actions' && isListed) return list(blocks((root) => root === 'action'))
  if (/^(moved to|moved from|import to|removed from)$/.test(where) && inner.length === 0)
    // An old address is not declared, and a new one may not be yet.
    return dotted(
      place,
      blocks((root) => isManaged(root) || root === 'module'),
      true,
    )
  if (where.endsWith('.provisioner when')) return { candidates: keywords('create', 'destroy') }
  if (where.endsWith('.provisioner on_failure')) return { candidates: keywords('fail', 'continue') }
  return where.endsWith('.dynamic iterator') ? { candidates: [] } : undefined
}
