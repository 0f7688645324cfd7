import { editor, languages, Range as EditorRange, type IPosition } from 'monaco-editor/editor'
import type { Result } from '../../shared/api'
import { ask } from '../backend'
import { reveal } from '../state/selection'
import { loadDocument, sendDrafts } from './documents'
import { modelOf, toEditorRange, toLocation } from './models'

/** Monaco's hovers are Markdown, and the user's text must stay text. */
const escapeMarkdown = (text: string): string => text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&')

async function askAt<Name extends 'hover' | 'definition' | 'references'>(
  name: Name,
  model: editor.ITextModel,
  position: IPosition,
): Promise<Result<Name>> {
  const location = toLocation(model, position)
  await sendDrafts()
  return ask(name, location)
}

async function locate(name: 'definition' | 'references', from: editor.ITextModel, position: IPosition): Promise<languages.Location[]> {
  const ranges = await askAt(name, from, position)
  await Promise.all([...new Set(ranges.map((range) => range.filename))].map(loadDocument))
  return ranges.flatMap((range) => {
    const model = modelOf(range.filename)
    return model ? [{ uri: model.uri, range: toEditorRange(model, range) }] : []
  })
}

export function registerNavigation(): void {
  languages.registerHoverProvider('hcl', {
    async provideHover(model, position) {
      const hover = await askAt('hover', model, position)
      if (!hover) return null
      const facts = hover.facts.map(({ label, text }) => `*${escapeMarkdown(label)}:* ${escapeMarkdown(text)}`)
      return {
        range: toEditorRange(model, hover.range),
        contents: [{ value: `**${escapeMarkdown(hover.title)}**` }, { value: facts.join('  \n') }],
      }
    },
  })
  languages.registerDefinitionProvider('hcl', { provideDefinition: (model, position) => locate('definition', model, position) })
  languages.registerReferenceProvider('hcl', { provideReferences: (model, position) => locate('references', model, position) })
  editor.registerEditorOpener({
    openCodeEditor(_source, uri, target = { lineNumber: 1, column: 1 }) {
      const model = editor.getModel(uri)
      if (!model) return false
      const start = toLocation(model, EditorRange.isIRange(target) ? EditorRange.getStartPosition(target) : target)
      reveal({ filename: start.filename, start, end: start })
      return true
    },
  })
}
