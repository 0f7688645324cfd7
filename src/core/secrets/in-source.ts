import { cached, once } from '../base/collections'
import type { Configuration, ModuleDefinition, ModuleNode, Resource } from '../config/types'
import type { RootInputs } from '../config/variables'
import { attributeOf, blockTypeOf, visit, visitAttributes, type Body, type Expression } from '../hcl/ast'
import { Flow, isDeclaredSensitive, type Literal } from './flow'
import { ruleFor } from './in-data'
import { ANY, KEYS, type Part } from './part'
import { BUILT_IN_TYPES, pathsAt, typeOfKey, type AttributePath, type SensitivePlaces } from './places'
import type { Secrets } from './secrets'

/** Provider schemas mark such arguments, but neither the source nor a plan's provider settings carry the mark. */
const SECRET_NAME =
  /(^|_)(password|passphrase|secret|token|(private|secret|access|api|client)_key)$|_wo$|^sensitive_|^secret_(string|data)$/i
export const namesSecret = (name: string): boolean => SECRET_NAME.test(name)
const META_ARGUMENTS = new Set(['count', 'for_each', 'depends_on', 'provider', 'lifecycle'])

export interface SourceKnowledge {
  places: SensitivePlaces
  /** Whether a plan shows this text openly. */
  isShown(text: string): boolean
  /** Also masks every argument of a type that no plan has shown, since its provider may mark any of them. */
  doubtsUnseenTypes?: boolean
}

/** Masks the literals that flow into something sensitive, except those that also flow to where a plan shows them openly. */
export function collectSourceSecrets(secrets: Secrets, configuration: Configuration, inputs: RootInputs, known: SourceKnowledge): void {
  const { modules, root } = configuration
  const [declared, inferred, doubted] = [new Flow(inputs), new Flow(inputs), new Flow(inputs)]
  /** What sensitive outputs give. */
  const shut = new Flow(inputs)
  /** Written under a name that says what they are, so that even a plan that shows them does not make them safe. */
  const named = new Set<Expression>()
  const marked = new Map<ModuleDefinition, Marked[]>()
  for (const module of modules) {
    const { definition } = module
    if (!definition) continue
    for (const { name, body } of definition.variables.values()) {
      if (isDeclaredSensitive(body)) declared.variable(module, name)
      else if (SECRET_NAME.test(name)) inferred.variable(module, name)
    }
    for (const { expression, body, byName } of cached(marked, definition, () => markedIn(definition))) {
      if (expression.kind === 'literal') named.add(expression)
      const flow = byName && expression.kind !== 'literal' ? inferred : declared
      flow.expression(expression, body ? flow.scopeOf(module, body) : { module })
    }
    for (const { body, block } of definition.outputs.values())
      if (isDeclaredSensitive(body))
        for (const each of [body, block.body]) {
          const value = attributeOf(each, 'value')?.expression
          const flow = value?.kind === 'literal' ? declared : inferred
          for (const into of [flow, shut]) into.expression(value, { module })
        }
    for (const resource of definition.resources.values()) {
      const type = typeOfKey(resource.key)
      const isUnseen = known.doubtsUnseenTypes && !BUILT_IN_TYPES.has(type) && !pathsAt(known.places.types, type)
      for (const body of new Set([resource.body, resource.block.body])) {
        for (const path of sensitivePathsOf(module, resource, known.places))
          inferred.body(body, inferred.scopeOf(module, resource.body), partOf(path), isMeta)
        if (isUnseen) doubted.body(body, doubted.scopeOf(module, resource.body), [], isMeta)
      }
    }
  }
  // Nothing says that these are not sensitive, as their declaration may be renamed or broken.
  for (const { expression } of inputs.undeclared) doubted.expression(expression, { module: root })

  const flows = [declared, inferred, doubted].map((flow) => flow.finish())
  shut.finish()
  let open: Flow | undefined
  const isOpen = (literal: Literal): boolean => {
    if (named.has(literal)) return false
    open ??= openFlow(modules, inputs, known.places)
    return (open.literals.has(literal) || open.keys.has(literal)) && known.isShown(String(literal.value))
  }
  const attributeNames = once(() => attributeNamesIn(modules))
  /** A bare key is a name where a type declares it or an open use spells it. So it is in an argument that only a provider marks. */
  const isName = (key: Literal, flow: Flow): boolean => {
    if (key.file.text[key.start] === '"') return false
    if (flow !== declared && !inputs.files.includes(key.file) && !shut.keys.has(key)) return true
    return attributeNames().has(String(key.value)) || (open ??= openFlow(modules, inputs, known.places)).namedKeys.has(key)
  }
  for (const flow of flows) {
    const seek = (text: string): void => {
      if (flow === declared) secrets.addText(text)
      else if (flow === inferred && !known.isShown(text)) secrets.addPiece(text)
    }
    for (const key of flow.keys) if (!isName(key, flow) && !isOpen(key)) secrets.addSpan(key)
    for (const literal of flow.literals) {
      if (isOpen(literal)) continue
      secrets.addSpan(literal)
      if (String(literal.value).length > 3) seek(String(literal.value))
    }
    flow.given.forEach(seek)
    if (flow !== doubted) for (const reference of flow.references) secrets.addPassage(reference)
    for (const read of flow.files) secrets.addData(ruleFor(read, root.definition.dir))
  }
}

/** The attributes that the variables' object types declare. */
function attributeNamesIn(modules: ModuleNode[]): Set<string> {
  const names = new Set<string>()
  for (const definition of new Set(modules.map((module) => module.definition)))
    for (const { body } of definition?.variables.values() ?? []) {
      const type = attributeOf(body, 'type')?.expression
      if (type)
        visit(type, (node) => {
          const [members] = node.kind === 'call' && node.name === 'object' ? node.args : []
          for (const { key } of members?.kind === 'object' ? members.items : []) if (key.kind === 'literal') names.add(String(key.value))
        })
    }
  return names
}

const partOf = (path: AttributePath): Part => path.map((step) => step ?? ANY)
const isMeta = ([name = '']: string[]): boolean => META_ARGUMENTS.has(name)

function sensitivePathsOf(module: ModuleNode, { key, type, kind, body }: Resource, { types, blocks }: SensitivePlaces): AttributePath[] {
  const ofType = pathsAt(types, typeOfKey(key))
  // No plan shows an ephemeral resource. Until one shows a type, its name is all there is to go by.
  const isNamedSo = !ofType && (kind === 'ephemeral' || /(^|_)(sensitive|secret)(_|$)/.test(type))
  const names = isNamedSo ? [...body.attributes.map(({ name }) => name), ...body.blocks.map(blockTypeOf)] : []
  const guessed = names.filter((name) => /^(content|value|data|plaintext|text)/.test(name)).map((name) => [name])
  return [...(ofType ?? guessed), ...(pathsAt(blocks, module.prefix + key) ?? [])]
}

/** What reaches an argument, an instance key or a root output that nothing marks. */
function openFlow(modules: ModuleNode[], inputs: RootInputs, places: SensitivePlaces): Flow {
  const flow = new Flow(inputs, true)
  for (const module of modules) {
    const { resources, calls, outputs } = module.definition ?? {}
    for (const resource of resources?.values() ?? []) {
      const hidden = new Set(sensitivePathsOf(module, resource, places).map((path) => path.filter((step) => step !== null).join('.')))
      const skips = (names: string[]): boolean => isMeta(names) || hidden.has(names.join('.')) || SECRET_NAME.test(names.at(-1) ?? '')
      flow.body(resource.body, flow.scopeOf(module, resource.body), [], skips)
    }
    for (const { body } of [...(resources?.values() ?? []), ...(calls?.values() ?? [])])
      flow.expression(attributeOf(body, 'for_each')?.expression, { module }, [KEYS])
    for (const { body } of (!module.parent && outputs?.values()) || [])
      if (!isDeclaredSensitive(body)) flow.body(body, { module }, ['value'])
  }
  return flow.finish()
}

interface Marked {
  expression: Expression
  /** Of the block in which it is written. */
  body: Body | undefined
  byName: boolean
}

function markedIn({ files, locals, outputs, resources, calls, providers, variables, settings }: ModuleDefinition): Marked[] {
  const found: Marked[] = []
  if (!files.some(({ text }) => /sensitive|pass|secret|token|_key|_wo\b/i.test(text))) return found
  const search = (name: string, whole: Expression, body?: Body): void => {
    const named = (key: string, expression: Expression): void => {
      if (SECRET_NAME.test(key)) found.push({ expression, body, byName: true })
    }
    const marks = (node: Expression): boolean => node.kind === 'call' && node.name === 'sensitive'
    named(name, whole)
    visit(whole, (node) => {
      if (node.kind === 'call' && marks(node)) for (const expression of node.args) found.push({ expression, body, byName: false })
      if (node.kind === 'object') for (const { key, value } of node.items) if (key.kind === 'literal') named(String(key.value), value)
      // What a loop's variable stands for is known only from the loop.
      if (node.kind === 'for' && marks(node.value)) found.push({ expression: node, body, byName: true })
    })
  }
  for (const { name, expression } of locals.values()) search(name, expression)
  for (const { body } of [
    ...outputs.values(),
    ...resources.values(),
    ...calls.values(),
    ...providers.values(),
    ...variables.values(),
    ...settings,
  ])
    visitAttributes(body, ({ name, expression }) => search(name, expression, body))
  return found
}
