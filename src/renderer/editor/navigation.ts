import { editor, languages, Range as EditorRange, type CancellationToken, type IDisposable, type IPosition } from 'monaco-editor/editor'
import { hoverMarkdown } from '../../core/report/editor/markdown'
import type { OpenRoot } from '../state/root'
import { askAt } from './ask-at'
import { unlessWithdrawn } from './cancellation'
import { modelOf, toEditorRange, toLocation } from './models'

export function registerNavigation(root: OpenRoot): IDisposable[] {
  const { folder, selection, signal: lifetime } = root

  async function locate(
    name: 'definition' | 'references',
    from: editor.ITextModel,
    position: IPosition,
    token: CancellationToken,
  ): Promise<languages.Location[]> {
    const ranges = (await askAt(root, name, from, position, token)) ?? []
    const paths = [...new Set(ranges.map((range) => range.filename))]
    await unlessWithdrawn(lifetime, token, () => Promise.all(paths.map((path) => folder.documents.load(path))))
    return ranges.flatMap((range) => {
      const model = modelOf(range.filename)
      return model ? [{ uri: model.uri, range: toEditorRange(model, range) }] : []
    })
  }

  return [
    languages.registerHoverProvider('hcl', {
      async provideHover(model, position, token) {
        const hover = await askAt(root, 'hover', model, position, token)
        if (!hover) return null
        return {
          range: toEditorRange(model, hover.range),
          contents: hoverMarkdown(hover).map((value) => ({ value })),
        }
      },
    }),
    languages.registerDefinitionProvider('hcl', {
      provideDefinition: (model, position, token) => locate('definition', model, position, token),
    }),
    languages.registerReferenceProvider('hcl', {
      provideReferences: (model, position, _context, token) => locate('references', model, position, token),
    }),
    editor.registerEditorOpener({
      openCodeEditor(_source, uri, target = { lineNumber: 1, column: 1 }) {
        const model = editor.getModel(uri)
        if (!model) return false
        const start = toLocation(model, EditorRange.isIRange(target) ? EditorRange.getStartPosition(target) : target)
        selection.reveal({ filename: start.filename, start, end: start })
        return true
      },
    }),
  ]
}
