import { joinPath } from '../base/paths'
import type { Diagnostic } from '../base/range'
import { attributeOf, type Attribute } from '../hcl/ast'
import type { SourceFile } from '../hcl/source'
import { loadFile } from './load'
import { automaticVariableFiles } from './module-files'
import type { VariableInput } from './options'
import type { Parser } from './parse-cache'
import type { FileSource, ModuleDefinition } from './types'

export type Assignment = { kind: 'default' | 'file'; attribute: Attribute } | { kind: 'environment' | 'flag'; text: string }

export interface RootInputs {
  /** Every value given to each root variable, weakest first. */
  assignments: Map<string, Assignment[]>
  /** What files assign to variables that are not declared. */
  undeclared: Attribute[]
  files: SourceFile[]
  diagnostics: Diagnostic[]
}

export function loadRootInputs(source: FileSource, cache: Parser, root: ModuleDefinition, inputs: VariableInput[]): RootInputs {
  const loaded: RootInputs = { assignments: new Map(), undeclared: [], files: [], diagnostics: [] }
  for (const { name, body } of root.variables.values()) {
    const attribute = attributeOf(body, 'default')
    loaded.assignments.set(name, attribute ? [{ kind: 'default', attribute }] : [])
  }
  const automatic = automaticVariableFiles(source.list(root.dir) ?? []).map((name): VariableInput => ({
    kind: 'file',
    path: joinPath(root.dir, name),
  }))
  const isEnvironment = ({ kind }: VariableInput): boolean => kind === 'environment'
  for (const input of [...inputs.filter(isEnvironment), ...automatic, ...inputs.filter((each) => !isEnvironment(each))]) {
    if (input.kind !== 'file') {
      loaded.assignments.get(input.name)?.push({ kind: input.kind, text: input.text })
      continue
    }
    const parsed = loadFile(source, cache, joinPath(input.path), loaded.diagnostics)
    if (!parsed) continue
    loaded.files.push(parsed.file)
    loaded.diagnostics.push(...parsed.diagnostics)
    for (const attribute of parsed.body.attributes) {
      const assignments = loaded.assignments.get(attribute.name)
      if (assignments) assignments.push({ kind: 'file', attribute })
      else loaded.undeclared.push(attribute)
    }
  }
  return loaded
}
