import { uniqueBy } from '../../base/collections'
import { listOf, plural } from '../../base/words'
import type { Variable } from '../../config/types'
import type { Assignment } from '../../config/variables'
import { isDataFile } from '../../eval/data-files'
import type { Evaluator } from '../../eval/evaluator'
import type { Owner, Source } from '../../eval/trace'
import { scalar, type Value } from '../../eval/value'
import { attributeOf, type Body, type Expression } from '../../hcl/ast'
import { encloses, type SourceFile, type Span } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import type { Step } from '../../results/step'
import { showPair, showPath } from '../show'
import { citationsOf, headOf, headsOf, surroundingsOf } from './citations'
import { argumentFor, type Behind } from './resources'
import type { Station } from './stations'

const MAX_NAMED = 4
const MAX_QUOTED = 60
const OUTSIDE = { flag: 'a -var flag', environment: 'the environment', unseen: 'something outside the files' }

const kindOf = (span: Span): Expression['kind'] | undefined => (span as Partial<Expression>).kind
const distinct = (texts: string[]): string[] => [...new Set(texts)]
const isListing = ({ span }: { span: Span }): boolean => /^file(set|exists)$/.test((span as Span & { name?: string }).name ?? '')

/** Words stations as steps. */
export class Teller {
  readonly #model: RootModel
  readonly #evaluator: Evaluator
  /** The value in question is hidden, so no part that it is made of is named. */
  readonly #isHidden: boolean

  constructor(model: RootModel, evaluator: Evaluator, isHidden: boolean) {
    this.#model = model
    this.#evaluator = evaluator
    this.#isHidden = isHidden
  }

  tell(station: Station): Step[] {
    const { owner, file, resource } = station
    if (resource) return this.#ofResource(station, resource)
    // An expression that the user typed lies in no file.
    if (!owner || !file || !(isDataFile(file) || this.#model.parsed.get(file.name)?.file === file)) return []
    if (station.choices.length > 0) return this.#cite(station, file, this.#choiceWords(station))
    const files = station.sources.filter((source) => source.kind === 'file')
    const whole = files.find((source) => !isListing(source)) ?? files[0]
    const parts = station.sources.filter((source) => source.kind !== 'file')
    // A file that `fileset` finds is mostly decoded too, and then its lines say more than that it was found.
    if (whole && isListing(whole) && (parts.length > 0 || station.references.size > 0)) return this.tell({ ...station, sources: parts })
    if (whole) return this.#ofFile(station, file, whole)
    const variable = isDataFile(file) ? undefined : this.#variableOf(owner)
    const steps = this.#cite(station, file, this.#words(station, owner, file, variable))
    return variable && !station.lost ? [...steps, ...this.#overridden(station, owner, variable)] : steps
  }

  #steps(address: string, summary: string, spans: Span[], extra: Span[] = []): Step[] {
    const { secrets } = this.#model
    return citationsOf(spans, extra).map((cited, index) =>
      this.#model.step(address, index === 0 ? secrets.mask(summary) : `More lines of ${cited[0]?.file.name}, for ${address}`, cited),
    )
  }

  #syntaxOf(file: SourceFile): Body | Expression | undefined {
    return isDataFile(file) ? this.#evaluator.files.templateAt(file.name) : this.#model.parsed.get(file.name)?.body
  }

  #cite({ address, references, sources, choices, lost }: Station, file: SourceFile, words: (operations: string[]) => string): Step[] {
    const written = sources.flatMap((source) => ('span' in source ? [source] : []))
    const chosen = uniqueBy(choices, ({ span }) => span).map(({ span }) => span)
    const held = [...chosen, ...references, ...new Set(written.map(({ span }) => span))]
    // A file that is only decoded is no template, and only syntax has a kind.
    const isSyntax = held.some(kindOf)
    const { tokens, operations } = surroundingsOf(isSyntax ? this.#syntaxOf(file) : undefined, held)
    const spans = [
      ...chosen,
      ...Array.from(references, (span) => (kindOf(span) === 'call' ? headOf(span) : span)),
      ...uniqueBy(written, ({ span }) => span).flatMap(
        (source) =>
          (source.kind === 'literal' && source.heads ? [source.span, ...source.heads()].map(headOf) : headsOf(source.span)) ?? source.span,
      ),
    ]
    const lead = lost === 'overrides' ? 'Overridden in merge(): ' : lost === 'repeats' ? 'A repeat, which the set drops: ' : ''
    return this.#steps(address, lead + words(distinct(operations)), spans, tokens)
  }

  #show(value: Value, station: Station): string | undefined {
    if (value.type !== 'scalar' || this.#isHidden || station.isHidden || this.#model.hides(value)) return undefined
    return value.scalar === null ? 'null' : showPair(undefined, value.scalar, false, this.#model.secrets).after
  }

  #quote(span: Span): string {
    const text = this.#model.secrets.maskSpan(span).replace(/\s+/g, ' ')
    return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text
  }

  /** The one scalar that a station's sources come to, if it may be shown. */
  #onlyValue(station: Station): string | undefined {
    const [source, other] = uniqueBy(station.sources, (each) => (each.kind === 'literal' ? each.span : each))
    if (!source || other || station.references.size > 0 || !('value' in source) || source.value === undefined) return undefined
    return this.#show(scalar(source.value, source), station)
  }

  #words(station: Station, owner: Owner, file: SourceFile, variable: Variable | undefined): (operations: string[]) => string {
    const { address, sources } = station
    const value = this.#onlyValue(station)
    const named = [...station.references].filter((span) => kindOf(span) !== 'call').map((span) => this.#quote(span))
    const uses = listOf(distinct(named), MAX_NAMED)
    const input = sources.find((source) => source.kind === 'input')
    const special = sources.flatMap((source) =>
      source.kind === 'impure'
        ? `${source.name}(), which gives a new value on every run`
        : source.kind === 'surroundings'
          ? `${source.name}, which depends on where Terraform runs`
          : [],
    )
    return (operations) => {
      const through = operations.length > 0 ? `, through ${listOf(operations, MAX_NAMED)}` : ''
      if (input && input.by === 'unseen' && input.value === undefined && sources.length === 1) return `No file gives ${address} a value`
      if (input) return `${address} is set by ${OUTSIDE[input.by]}${value ? `, which gives ${value}` : ''}`
      if (special.length > 0) return `${address} uses ${listOf(distinct(special))}`
      if (isDataFile(file))
        return uses ? `${file.name} uses ${uses}${through}` : `${file.name} gives ${value ?? 'what is written here'}, for ${address}`
      if (uses && variable?.body.blocks.some((rule) => liesIn(station, rule))) return `The validation of ${address} uses ${uses}`
      if (uses) return `${address} ${variable ? 'is given' : 'uses'} ${uses}${through}`
      if (!variable)
        return station.references.size > 0
          ? `${address} reads it${through}`
          : `${address} gives ${value ?? 'what is written here'}${through}`
      const isIn = (name: string): boolean => liesIn(station, attributeOf(variable.body, name))
      const giver = isIn('default')
        ? 'its default'
        : isIn('type')
          ? 'a default in its type'
          : owner.block.startsWith('var.')
            ? file.name
            : 'the module call'
      return `${address} ${value ? `gets ${value} from` : 'is set by'} ${giver}${through}`
    }
  }

  #choiceWords(station: Station): () => string {
    const { address, choices } = station
    const [first] = choices
    const quoted = first && this.#quote(first.span)
    const results = choices.flatMap((choice) => ('gave' in choice ? choice.gave : []))
    if (first?.kind === 'filter' || first?.kind === 'dropped') {
      const dropped = choices.reduce((sum, choice) => sum + (choice.kind === 'dropped' ? choice.count : 0), 0)
      const effect = this.#isHidden ? 'picks the elements' : dropped > 0 ? `drops ${plural(dropped, 'element')}` : 'lets it through'
      return () => `In ${address}, the filter ${quoted} ${results.some(({ type }) => type !== 'scalar') ? 'may let it through' : effect}`
    }
    const values = uniqueBy(results, (result) => (result.type === 'scalar' ? result.scalar : result))
    const shown = values.slice(0, MAX_NAMED).map((result) => this.#show(result, station))
    const known = shown.filter((text) => text !== undefined)
    const more = values.length > MAX_NAMED ? [`${values.length - MAX_NAMED} more`] : []
    const gave = known.length < shown.length ? 'chooses it' : `is ${listOf([...known, ...more])}${values.length > 1 ? ' in turn' : ''}`
    return () => `In ${address}, the ${first?.kind} ${quoted} ${gave}`
  }

  #ofFile({ address }: Station, file: SourceFile, source: Extract<Source, { kind: 'file' }>): Step[] {
    const isListed = isListing(source)
    const isText = !isListed && file.text !== '' && !/[\0\uFFFD]/.test(file.text)
    if (!isText) return [this.#model.step(address, `${address} ${isListed ? 'looks for' : 'reads'} ${file.name}`, [])]
    const steps = this.#steps(address, `${address} reads all of ${file.name}`, [{ file, start: 0, end: file.text.length }])
    // A file that is only hashed may be a key, whose text no value shows.
    return source.value === undefined || this.#isHidden ? steps.map((step) => ({ ...step, snippets: step.snippets.map(() => '') })) : steps
  }

  #variableOf({ kind, block }: Owner): Variable | undefined {
    if (kind !== 'variable') return undefined
    const at = block.lastIndexOf('var.')
    const module = this.#model.configuration.modules.find(({ prefix }) => prefix === block.slice(0, at))
    return module?.definition?.variables.get(block.slice(at + 'var.'.length))
  }

  /** The assignments that lost to the one at this station. */
  #overridden(station: Station, { block }: Owner, variable: Variable): Step[] {
    const fallback = attributeOf(variable.body, 'default')
    const argument = this.#model.configuration.modules
      .flatMap(({ prefix, call }) =>
        call && `${prefix}var.${variable.name}` === block ? (attributeOf(call.body, variable.name) ?? []) : [],
      )
      .map((attribute): Assignment => ({ kind: 'file', attribute }))
    const assignments: Assignment[] = block.startsWith('var.')
      ? (this.#model.inputs.assignments.get(variable.name) ?? [])
      : [...(fallback ? [{ kind: 'default', attribute: fallback } as const] : []), ...argument]
    const by = station.sources.find((source) => source.kind === 'input')?.by
    const winner =
      by === 'unseen'
        ? assignments.length
        : assignments.findLastIndex((each) => ('attribute' in each ? liesIn(station, each.attribute) : each.kind === by))
    const lost = assignments.slice(0, Math.max(0, winner)).toReversed()
    const nameOf = (each: Assignment): string =>
      'text' in each ? OUTSIDE[each.kind] : each.kind === 'default' ? 'its default' : each.attribute.file.name
    const spans = lost.flatMap((each) => ('attribute' in each ? headOf(each.attribute) : []))
    const summary = `For ${station.address}, that overrides ${listOf(distinct(lost.map(nameOf)))}`
    return lost.length === 0 ? [] : this.#steps(station.address, summary, spans.length > 0 ? spans : [variable.header])
  }

  #ofResource(station: Station, { resource, expansion }: Behind): Step[] {
    const { address } = station
    const attributes = station.sources.filter((source) => source.kind === 'attribute')
    const say = (summary: string, spans: Span[]): Step[] =>
      spans.length > 0 ? this.#steps(address, summary, spans) : [this.#model.step(address, summary, [])]
    const header = resource ? [resource.header] : []
    if (attributes.length === 0)
      return expansion
        ? say(`The ${expansion.kind} of ${address} decides which instances it has`, [headOf(expansion.attribute)])
        : say(`Only a whole plan tells what ${address} holds`, header)
    const parts = attributes.filter(({ path }) => path.length > 0)
    if (parts.length === 0 && !attributes.some(({ unknown }) => unknown)) return say(`Only a plan tells what ${address} holds`, header)
    const spans = parts.flatMap(({ path }) => (resource && attributeOf(resource.body, argumentFor(resource, path[0]))?.nameSpan) ?? header)
    const namesOf = (some: typeof parts): string[] => distinct(some.map(({ path }) => showPath(some.length > 1 ? path.slice(0, 1) : path)))
    const subject = (names: string[]): string => `${listOf(names, MAX_NAMED)} of ${address} ${names.length > 1 ? 'are' : 'is'}`
    const unknown = namesOf(attributes.filter((source) => source.unknown))
    const value = this.#onlyValue(station)
    const summary =
      unknown.length > 0
        ? `${subject(unknown)} not known until apply`
        : `${subject(namesOf(parts))} ${value ? `${value} in` : 'taken from'} the plan`
    return say(summary, spans.length > 0 ? [...new Set(spans)] : header)
  }
}

function liesIn({ references, sources }: Station, outer: Span | undefined): boolean {
  const holds = (span: Span): boolean => outer !== undefined && encloses(outer, span)
  return [...references].some(holds) || sources.some((source) => source.kind === 'literal' && holds(source.span))
}
