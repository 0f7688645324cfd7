import { isIdentifier } from '../hcl/scanner'
import { schemaAt } from '../schema/lookup'
import { addressesAt } from './addresses'
import { argumentCandidate, namesOffer } from './bodies'
import { functionsAt, labelOf } from './functions'
import { templateVariables } from './known-values'
import { Names } from './names'
import { candidateOf, keywords, nameLength, type Candidate, type Offer } from './offer'
import { endsOperand, lastOperand, restOfLine, siblingsOf, type Place } from './place'
import { keysIn, membersOf, ownAddress, referencesIn } from './references'
import { isLoop, unquoted } from './scan'
import { fieldOfAttribute, fieldsOf, memberShape, objectOf, shapeOfVariable, type Shape } from './shapes'

const LITERALS = keywords('true', 'false', 'null')
const REQUIREMENT = objectOf([
  ['source', { detail: 'string', setting: 'optional', description: 'The provider’s address, such as hashicorp/aws.' }],
  ['version', { detail: 'string', setting: 'optional', description: 'The versions to accept.' }],
  ['configuration_aliases', { detail: 'list', setting: 'optional', description: 'The further configurations that a caller must pass in.' }],
])

function shapeOfArgument({ model, schemas, file, kind, module, steps, argument = '' }: Place): Shape | undefined {
  const [top] = steps
  const [name = ''] = top?.labels ?? []
  const takers = kind === 'variables' ? module : top?.type === 'module' && steps.length === 1 ? module.children.get(name) : undefined
  const isDefault = top?.type === 'variable' && argument === 'default'
  const variable = isDefault ? module.definition?.variables.get(name) : takers?.definition?.variables.get(argument)
  if (variable) return shapeOfVariable(variable)
  if (steps.at(-1)?.type === 'required_providers') return REQUIREMENT
  const attribute = schemaAt(model, schemas, file.name, steps)?.attributes.get(argument)
  return attribute && fieldOfAttribute(attribute).shape?.()
}

/** The keys that the type of the argument wants in the object at the cursor. Any other key is the user's to name. */
function keyOffer(place: Place): Offer {
  const shape = place.inner.slice(0, -1).reduce((outer, { kind, tokens }) => {
    if (isLoop(tokens) || kind === '[') return outer?.kind === 'object' ? undefined : outer?.element
    return kind === '{' && tokens[0] ? memberShape(outer, unquoted(tokens[0])) : undefined
  }, shapeOfArgument(place))
  const present = siblingsOf(place)
  const fields = [...fieldsOf(shape)].filter(([name, { setting }]) => setting && isIdentifier(name) && !present.has(name))
  const ordered = fields.toSorted(([, a], [, b]) => Number(b.setting === 'required') - Number(a.setting === 'required'))
  const offer = namesOffer(
    place,
    ordered.map(([name, field]) => argumentCandidate(name, field)),
    present,
  )
  return { ...offer, isOpen: offer.isOpen || place.typed === 'for' }
}

function takesOnlyLiterals({ kind, steps }: Place): boolean {
  return kind === 'variables' || steps[0]?.type === 'terraform' || (steps[0]?.type === 'variable' && steps.length === 1)
}

function operandOffer(place: Place): Offer {
  const { frame, frames, tokens, file } = place
  const rest = restOfLine(place)
  const isCalled = rest[nameLength(rest)] === '('
  const calls = Array.from(functionsAt(place), ([name, known]): Candidate => {
    const snippet = isCalled || nameLength(rest) > 0 ? undefined : `${name}(${known.parameters.length > 0 ? '$0' : ''})`
    return { label: name, kind: 'function', detail: labelOf('', known).label, description: known.description, text: name, snippet }
  })
  const own = ownAddress(place)
  const names = new Map([...new Names(place).at(place)].filter(([name]) => name !== 'action'))
  const references = referencesIn(names).filter(({ label }) => label !== own)
  const given = place.kind === 'template' ? templateVariables(place).map((name) => candidateOf(name, 'reference', {})) : []
  const isFirst = frame.kind === '[' && tokens.length === 0 && frame.commas === 0
  const indexed = isFirst ? lastOperand(file, frames.at(-2)?.tokens ?? []) : undefined
  const keys = indexed ? keysIn(place, indexed).map((key) => candidateOf(`"${key}"`, 'value', {})) : []
  return {
    candidates: [...keys, ...references, ...given, ...LITERALS, ...(isFirst && !indexed ? keywords('for') : []), ...calls],
    after: isCalled ? nameLength(rest) : 0,
    // A template may be given names by a call that is not written yet.
    isOpen: place.kind === 'template',
  }
}

/** For the cursor in a value, outside its strings. */
export function expressionOffer(place: Place): Offer | undefined {
  const { file, frame, tokens, offset } = place
  if (endsOperand(tokens, tokens.length - 1) || tokens.at(-1)?.text === '...') return undefined
  // A slash asks for a path, and `<<` is followed by a marker of the user's choice.
  if (
    file.text[offset - 1] === '/' ||
    /<<-?$/.test(file.text.slice(Math.max(0, offset - place.typed.length - 3), offset - place.typed.length))
  )
    return undefined
  const addresses = addressesAt(place)
  if (addresses) return addresses
  if (frame.kind === '{' && tokens.length === 0) return keyOffer(place)
  if (frame.kind === 'directive' && tokens.length === 0) return { candidates: keywords('if', 'for', 'else', 'endif', 'endfor') }
  const isNaming =
    frame.kind !== 'body' && tokens[0]?.text === 'for' && !tokens.some(({ text }) => text === 'in') && tokens[1]?.text !== '='
  if (isNaming) return undefined
  if (tokens.at(-1)?.text !== '.') return takesOnlyLiterals(place) ? { candidates: LITERALS } : operandOffer(place)
  const receiver = takesOnlyLiterals(place) ? undefined : lastOperand(file, tokens.slice(0, -1))
  return receiver && membersOf(place, receiver)
}
