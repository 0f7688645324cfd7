import { cached } from '../base/collections'
import type { Diagnostic } from '../base/range'
import { loadConfiguration } from '../config/load'
import type { RootOptions } from '../config/options'
import { ParseCache, type Parser } from '../config/parse-cache'
import type { Configuration, FileSource } from '../config/types'
import { loadRootInputs, type RootInputs } from '../config/variables'
import { buildGraph } from '../graph/build'
import { nodeAt } from '../graph/lookup'
import type { Graph, GraphNode } from '../graph/types'
import type { ParsedFile } from '../hcl/parse'
import { rangeOf } from '../hcl/source'
import type { Overview } from '../results/answers'

/** A root module's configuration, inputs and graph. It must not import the evaluator, which `whyform graph` would then wait for. */
export class LoadedRoot {
  readonly source: FileSource
  readonly options: RootOptions
  readonly configuration: Configuration
  readonly inputs: RootInputs
  /** The configuration and variable files, by name. */
  readonly parsed = new Map<string, ParsedFile>()
  #graph: Graph | undefined

  constructor(source: FileSource, options: RootOptions, parser: Parser = new ParseCache()) {
    parser.startLoad?.()
    const cache: Parser = { parse: (name, text) => cached(this.parsed, name, () => parser.parse(name, text)) }
    this.source = source
    this.options = options
    this.configuration = loadConfiguration(source, options, cache)
    this.inputs = loadRootInputs(source, cache, this.configuration.root.definition, options.inputs ?? [])
  }

  get graph(): Graph {
    return (this.#graph ??= buildGraph(this.configuration))
  }

  get diagnostics(): Diagnostic[] {
    return [...this.configuration.diagnostics, ...this.inputs.diagnostics]
  }

  get missingModules(): Overview['missingModules'] {
    return this.configuration.modules.flatMap(({ address, source, call, definition, installed }) =>
      call && installed && !definition ? [{ address, source: withoutCredentials(source), range: rangeOf(call.header) }] : [],
    )
  }

  nodeAt(address: string): GraphNode {
    return nodeAt(this.graph, address)
  }
}

function withoutCredentials(source: string): string {
  return source.replace(/\/\/[^/@]*@/, '//').replace(/\?.*/, '')
}
