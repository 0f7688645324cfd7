import type { Location } from '../base/range'
import type { RootModel } from '../model/root-model'
import type { Completion, Completions, Signature } from '../results/completion'

interface CompletionQueries {
  completions: (at: Location) => Completions | null
  signature: (at: Location) => Signature | null
}

function completionsAt({ configuration }: RootModel, at: Location): Completions | null {
  const file = configuration.files.get(at.filename)
  const definition = configuration.modules.find((module) => file && module.definition?.files.includes(file))?.definition
  const [, root, typed = ''] = /\b(var|local)\.([\w-]*)$/.exec(file?.text.slice(0, file.offsetAt(at)) ?? '') ?? []
  if (!definition || !root) return null
  const names = [...(root === 'var' ? definition.variables : definition.locals).keys()]
  const { filename, line, column } = at
  return {
    range: { filename, start: { line, column: column - typed.length }, end: { line, column } },
    items: names.map((name): Completion => ({ label: name, kind: 'reference', text: name })),
    finished: names.includes(typed),
  }
}

export function completionQueries(model: RootModel): CompletionQueries {
  return { completions: (at) => completionsAt(model, at), signature: () => null }
}
