import { once } from '../base/collections'
import type { Diagnostic } from '../base/range'
import { backendOf, encrypts, remoteBackendOf } from '../config/backend'
import { loadConfiguration } from '../config/load'
import type { RootOptions } from '../config/options'
import { ParseCache } from '../config/parse-cache'
import type { Configuration, FileSource } from '../config/types'
import { loadRootInputs, type RootInputs } from '../config/variables'
import type { DataFiles } from '../eval/data-files'
import { filesReadBy } from '../eval/files-read'
import { buildGraph } from '../graph/build'
import { crossCheck } from '../graph/cross-check'
import { describeEdge, plainAddress, spansOf } from '../graph/describe'
import { nodeAt } from '../graph/lookup'
import type { Edge, Graph, GraphNode, GraphVerdict } from '../graph/types'
import { isResource } from '../graph/walk'
import { rangeOf, type Span } from '../hcl/source'
import type { Overview } from '../results/answers'
import { MAX_STEP_RANGES, type Step } from '../results/step'
import { collectSourceSecrets } from '../secrets/in-source'
import { Secrets } from '../secrets/secrets'

/** One root module at one moment: its configuration, inputs and graph. After an edit, make another with the same cache. */
export class RootModel {
  readonly source: FileSource
  readonly options: RootOptions
  readonly configuration: Configuration
  readonly inputs: RootInputs
  readonly graph: Graph
  #secrets: Secrets | undefined
  #inheritedSecrets: readonly string[] = []

  constructor(source: FileSource, options: RootOptions, cache: ParseCache = new ParseCache()) {
    cache.startLoad()
    this.source = source
    this.options = options
    this.configuration = loadConfiguration(source, options, cache)
    this.inputs = loadRootInputs(source, cache, this.configuration.root.definition, options.inputs ?? [])
    this.graph = buildGraph(this.configuration)
  }

  get secrets(): Secrets {
    if (this.#secrets) return this.#secrets
    const secrets = (this.#secrets = new Secrets())
    collectSourceSecrets(secrets, this.configuration, this.inputs)
    for (const text of this.#inheritedSecrets) secrets.addText(text)
    return secrets
  }

  /** Masks what an earlier analysis learned from a plan, which the source alone does not show to be sensitive. */
  inheritSecrets(texts: readonly string[]): void {
    if (texts === this.#inheritedSecrets) return
    this.#inheritedSecrets = texts
    this.#secrets = undefined
  }

  get diagnostics(): Diagnostic[] {
    return [...this.configuration.diagnostics, ...this.inputs.diagnostics]
  }

  get missingModules(): Overview['missingModules'] {
    return this.configuration.modules.flatMap(({ address, source, call, definition, installed }) =>
      call && installed && !definition ? [{ address, source: withoutCredentials(source), range: rangeOf(call.header) }] : [],
    )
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

  nodeAt(address: string): GraphNode {
    return nodeAt(this.graph, address)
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

  /** The user's own configuration and variable files, masked, by name. */
  maskedSources(): [string, string][] {
    const own = this.configuration.modules.flatMap(({ definition, installed }) => (installed ? [] : (definition?.files ?? [])))
    return Array.from(new Set([...own, ...this.inputs.files]), (file) => [
      file.name,
      this.secrets.maskSpan({ file, start: 0, end: file.text.length }),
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

function withoutCredentials(source: string): string {
  return source.replace(/\/\/[^/@]*@/, '//').replace(/\?.*/, '')
}
