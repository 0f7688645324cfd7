import { dataFilesOf } from '../config/data-files'
import { loadConfiguration } from '../config/load'
import { ParseCache } from '../config/parse-cache'
import type { Configuration, FileSource } from '../config/types'
import { loadRootInputs, type RootInputs } from '../config/variables'
import type { Finding } from '../findings/finding'
import { sourceFindings } from '../findings/rules'
import { buildGraph } from '../graph/build'
import { crossCheck } from '../graph/cross-check'
import { describeEdge, plainAddress, spansOf } from '../graph/describe'
import { nodeAt } from '../graph/lookup'
import { findPaths } from '../graph/paths'
import type { Edge, Graph, GraphNode } from '../graph/types'
import { isResource } from '../graph/walk'
import { rangeOf, type Span } from '../hcl/source'
import type { PlanResult } from '../plan/result'
import { collectSourceSecrets } from '../secrets/in-source'
import { Secrets } from '../secrets/secrets'
import { MAX_STEP_RANGES, type Step } from '../step'
import { interpret } from './interpret'
import type { AnalysisOptions, GraphVerdict, Overview, PathAnswer, PlanOutput } from './types'

/** One root module at one moment. After an edit, make another with the same cache. */
export class Analysis {
  readonly source: FileSource
  readonly options: AnalysisOptions
  readonly configuration: Configuration
  readonly inputs: RootInputs
  readonly graph: Graph
  /** The plan that queries show beside the source. */
  plan: PlanResult | undefined
  /** They quote masked source and depend on the release, so they last only while both stay the same. */
  #findings: { version: string | undefined; list: Finding[] } | undefined
  #secrets: Secrets | undefined
  #inheritedSecrets: readonly string[] = []

  constructor(source: FileSource, options: AnalysisOptions, cache: ParseCache = new ParseCache()) {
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
    this.#secrets = this.#findings = undefined
  }

  overview(): Overview {
    const { modules, files, diagnostics } = this.configuration
    const moduleDirs = new Map(modules.flatMap(({ definition, installed }) => (definition ? [[definition.dir, installed] as const] : [])))
    return {
      blockCount: this.graph.nodes.filter(isResource).length,
      hasBackend: this.configuration.root.definition.settings.some(({ body }) =>
        body.blocks.some(({ type }) => type === 'backend' || type === 'cloud'),
      ),
      missingModules: modules.flatMap(({ address, source, call, definition, installed }) =>
        call && installed && !definition ? [{ address, source: withoutCredentials(source), range: rangeOf(call.header) }] : [],
      ),
      moduleDirs: Array.from(moduleDirs, ([path, installed]) => ({ path, installed })),
      files: [...new Set([...files.keys(), ...this.inputs.files.map(({ name }) => name), ...dataFilesOf(this.configuration)])],
      diagnostics: [...diagnostics, ...this.inputs.diagnostics],
    }
  }

  /** What the source alone shows, errors first. */
  get findings(): Finding[] {
    const version = this.plan?.terraformVersion
    if (!this.#findings || this.#findings.version !== version) this.#findings = { version, list: sourceFindings(this) }
    return this.#findings.list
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

  /** Why `from` waits for `to`. A module stands for everything in it. */
  path(from: string, to: string): PathAnswer {
    const [first, last] = [this.nodeAt(from), this.nodeAt(to)]
    const membersOf = (node: GraphNode, other: GraphNode): Set<GraphNode> => {
      const inside = ({ child }: GraphNode, { address }: GraphNode): boolean => child !== undefined && address.startsWith(child.prefix)
      if (!node.child || inside(node, other)) return new Set([node])
      return new Set(this.graph.nodes.filter((each) => each.child === node.child || inside(node, each)))
    }
    const paths = first === last && first.child ? [] : findPaths(membersOf(first, last), membersOf(last, first))
    return {
      from: first.address,
      to: last.address,
      depends: paths.length > 0,
      paths: paths.map((edges) => ({ steps: edges.map((edge) => this.stepOf(edge)) })),
    }
  }

  /** Reduces a plan to what may be shown and stored. */
  interpret(output: PlanOutput): PlanResult {
    this.#findings = undefined
    return interpret(this, output)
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
