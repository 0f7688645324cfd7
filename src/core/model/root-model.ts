import { cached, once } from '../base/collections'
import type { Path } from '../base/json'
import { backendOf, encrypts, remoteBackendOf } from '../config/backend'
import type { DataFiles } from '../eval/data-files'
import { filesReadBy } from '../eval/files-read'
import { holdsSecret } from '../eval/marks'
import { sourcesOf } from '../eval/sources'
import type { Source } from '../eval/trace'
import { elementsOf, partAt, traceOf, type Value } from '../eval/value'
import { crossCheck } from '../graph/cross-check'
import { describeEdge, plainAddress, spansOf } from '../graph/describe'
import type { Edge, GraphNode, GraphVerdict } from '../graph/types'
import { isResource } from '../graph/walk'
import { rangeOf, SourceFile, type Span } from '../hcl/source'
import type { Plan } from '../plan/types'
import type { Overview } from '../results/answers'
import { MAX_STEP_RANGES, type Step } from '../results/step'
import { collectPlanSecrets, openTextOf } from '../secrets/in-plan'
import { collectSourceSecrets } from '../secrets/in-source'
import { NOTHING_KNOWN, placesAfter, type KnownSecrets } from '../secrets/places'
import { markRemoteSecrets, type RemoteSecrets } from '../secrets/remote'
import { Secrets } from '../secrets/secrets'
import { LoadedRoot } from './loaded-root'

/** One root module at one moment, with its secrets and the files that it reads. After an edit, make another with the same cache. */
export class RootModel extends LoadedRoot {
  #secrets: Secrets | undefined
  #known = NOTHING_KNOWN
  /** The open text of the plan that was learned from, and what has been sought in it. */
  #shown: { text: () => string; answers: Map<string, boolean> } | undefined
  /** The collections that have been searched for these secrets, which takes long for a large one. */
  #searched: { secrets: Secrets; revision: number; answers: WeakMap<Value, boolean> } | undefined

  /** Masks by place. It is worked out on first use, and again after `learn` or `inheritSecrets`. */
  get secrets(): Secrets {
    return (this.#secrets ??= this.#findSecrets(this.#known.texts, false))
  }

  /** What to hand to a model of another version of the files. */
  get knownSecrets(): KnownSecrets {
    const texts = this.secrets.texts()
    const shown = [...(this.#shown?.answers ?? [])].flatMap(([text, isShown]) => (isShown ? [text] : []))
    return { ...this.#known, texts, open: [...new Set([...this.#known.open, ...shown])] }
  }

  /** Masks what earlier plans revealed, which the source alone does not show to be sensitive. */
  inheritSecrets(known: KnownSecrets): void {
    if (known === this.#known) return
    this.#known = known
    this.#secrets = this.#shown = undefined
  }

  /** Has `learn` put back, in the plan that it is given, the marks that remote state drops. */
  expectSecrets(remote: readonly RemoteSecrets[]): void {
    this.#known = { ...this.#known, remote }
  }

  /** Masks what a plan shows to be sensitive. A partial plan adds to the values that are known, and a whole one replaces them. */
  learn(plan: Plan): void {
    const { places, remote } = this.#known
    markRemoteSecrets(plan, remote)
    this.#known = { ...(plan.complete ? NOTHING_KNOWN : this.#known), places: placesAfter(places, plan), remote }
    this.#shown = { text: once(() => openTextOf(plan)), answers: new Map() }
    this.#secrets = undefined
    collectPlanSecrets(this.secrets, plan)
  }

  /** Whether a value that was evaluated from these files, or the part of it at `path`, is a secret, holds one or is derived from one. */
  hides(value: Value, path: Path = []): boolean {
    const part = partAt(value, path) ?? value
    const search = (): boolean => holdsSecret(part) || sourcesOf(traceOf(part), false).some(({ source }) => this.#isSecret(source))
    if (!elementsOf(part)) return search()
    const { secrets } = this
    if (this.#searched?.secrets !== secrets || this.#searched.revision !== secrets.revision)
      this.#searched = { secrets, revision: secrets.revision, answers: new WeakMap() }
    return cached(this.#searched.answers, part, search)
  }

  #isSecret(source: Source): boolean {
    if ('value' in source && typeof source.value === 'string' && this.secrets.taints(source.value)) return true
    if (source.kind === 'file') return this.secrets.hidesFile(source.path)
    return source.kind === 'literal' && source.value !== undefined && this.secrets.hides(source.span)
  }

  #findSecrets(texts: readonly string[], doubtsUnseenTypes: boolean): Secrets {
    const { configuration, inputs } = this
    const variableFiles = new Set(inputs.files.map(({ name }) => name))
    const secrets = new Secrets((name) =>
      variableFiles.has(name) ? 'variables' : configuration.files.has(name) ? 'configuration' : 'data',
    )
    const [open, shown] = [new Set(this.#known.open), this.#shown]
    const isShown = (text: string): boolean =>
      open.has(text) || (shown !== undefined && cached(shown.answers, text, () => shown.text().includes(text)))
    collectSourceSecrets(secrets, configuration, inputs, { places: this.#known.places, isShown, doubtsUnseenTypes })
    for (const text of texts) secrets.addText(text)
    return secrets
  }

  /** The files that `file()`, `fileset()` and their kin read. */
  readonly dataFiles: () => DataFiles = once(() => filesReadBy(this.configuration, this.source, this.inputs, this.options.workspace))

  overview(): Overview {
    const { modules, files } = this.configuration
    const { named, searched } = this.dataFiles()
    const moduleDirs = new Map(modules.flatMap(({ definition, installed }) => (definition ? [[definition.dir, installed] as const] : [])))
    return {
      blockCount: this.graph.nodes.filter(isResource).length,
      hasBackend: backendOf(this.configuration) !== undefined,
      remoteBackend: remoteBackendOf(this.configuration),
      encrypts: encrypts(this.configuration),
      missingModules: this.missingModules,
      moduleDirs: Array.from(moduleDirs, ([path, installed]) => ({ path, installed })),
      files: [...new Set([...files.keys(), ...this.inputs.files.map(({ name }) => name), ...named])],
      searchedDirs: [...searched],
      diagnostics: this.diagnostics,
    }
  }

  step(address: string, summary: string, spans: Span[]): Step {
    const cited = spans.slice(0, MAX_STEP_RANGES)
    return { address, summary, ranges: cited.map(rangeOf), snippets: cited.map((span) => this.secrets.snippet(span)) }
  }

  stepOf(edge: Edge): Step {
    const { from, to } = edge
    const step: Step = { ...this.step(plainAddress(from), describeEdge(edge), spansOf(edge)), edge: { from: from.address, to: to.address } }
    return edge.kind === 'reference' && to.child && !to.child.definition ? { ...step, uncertain: true } : step
  }

  /** The user's own configuration and variable files, and `data`, masked, by name. They are for storing, so what is in doubt is masked too. */
  maskedSources(data: ReadonlyMap<string, string> = new Map()): [string, string][] {
    const secrets = this.#findSecrets(this.secrets.texts(), true)
    const own = this.configuration.modules.flatMap(({ definition, installed }) => (installed ? [] : (definition?.files ?? [])))
    const others = Array.from(data, ([name, text]) => new SourceFile(name, text))
    return Array.from(new Set([...own, ...this.inputs.files, ...others]), (file) => [
      file.name,
      secrets.maskSpan({ file, start: 0, end: file.text.length }),
    ])
  }

  /** Equal for two analyses exactly when they have the same nodes and edges. */
  dependencySignature(): string {
    const lineOf = ({ address, dependencies }: GraphNode): string =>
      [address, ...dependencies.map(({ to }) => to.address).toSorted()].join(' ')
    return this.graph.nodes.map(lineOf).toSorted().join('\n')
  }

  compareWith(dot: string): GraphVerdict {
    return crossCheck(this.graph, dot)
  }
}
