import type { Configuration, Declaration, FileSource, ModuleDefinition, ModuleNode } from '../config/types'
import type { RootInputs } from '../config/variables'
import { textOf, type SourceFile } from '../hcl/source'
import { argumentNamesOf, argumentValue } from './body'
import type { DataFiles } from './data-files'
import { evaluate } from './evaluate'
import { Evaluator } from './evaluator'
import { expansionOf, keysOf, withRepetition } from './expansion'
import type { ModuleInstance } from './module-instance'
import { sourceWorld } from './source-world'

const CALLS_READER = /\b(template)?file\w*\s*\(/

const callsReader = new WeakMap<SourceFile, boolean>()

function mayRead(file: SourceFile): boolean {
  if (!callsReader.has(file)) callsReader.set(file, CALLS_READER.test(file.text))
  return callsReader.get(file) === true
}

/** The declarations that may call a function that reads files. */
export function readersIn({ files, locals, resources, outputs, calls, providers }: ModuleDefinition): Declaration[] {
  if (!files.some(mayRead)) return []
  return [...locals.values(), ...resources.values(), ...outputs.values(), ...calls.values(), ...providers.values()].filter((declaration) =>
    // An override's arguments lie outside the block's own span.
    [declaration.span, ...('body' in declaration ? [...declaration.body.attributes, ...declaration.body.blocks] : [])].some(
      (span) => mayRead(span.file) && CALLS_READER.test(textOf(span)),
    ),
  )
}

/** Evaluates every instance of whatever reads files, to learn which they are. A path that needs a plan is not found. */
export function filesReadBy(
  configuration: Configuration,
  source: FileSource,
  inputs: RootInputs,
  workspace: string | undefined,
): DataFiles {
  // No path depends on the hash of an archive, which would be slow to compute.
  const evaluator = new Evaluator(configuration, { ...source, bytes: undefined }, sourceWorld(inputs, workspace))
  const readers = new Map<ModuleNode, Declaration[]>()
  for (const module of configuration.modules) {
    const own = module.definition ? readersIn(module.definition) : []
    if (own.length === 0) continue
    readers.set(module, own)
    for (let outer = module.parent; outer && !readers.has(outer); outer = outer.parent) readers.set(outer, [])
  }
  const scopes: ModuleInstance[] = [evaluator.root]
  for (const scope of scopes) {
    const instancesOf = (declaration: Exclude<Declaration, { kind: 'local' }>): (string | number | undefined)[] => {
      const context = evaluator.contextOf(scope, declaration.name, declaration.kind)
      const expansion = evaluator.run(() => expansionOf(declaration.body, context))
      return (expansion && keysOf(expansion)) ?? [undefined]
    }
    for (const declaration of readers.get(scope.module) ?? []) {
      const context = evaluator.contextOf(scope, declaration.name, declaration.kind)
      if (declaration.kind === 'local') evaluator.run(() => evaluate(declaration.expression, context))
      else {
        const { body } = declaration
        for (const key of instancesOf(declaration))
          for (const name of argumentNamesOf(body, false))
            evaluator.run(() => argumentValue(body, name, withRepetition(context, body, key)))
      }
    }
    for (const [name, child] of scope.module.children) {
      if (child.call && readers.has(child)) for (const key of instancesOf(child.call)) scopes.push(scope.child(name, key) ?? scope)
    }
  }
  return evaluator.files
}
