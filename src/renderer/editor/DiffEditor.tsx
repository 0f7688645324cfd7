import { editor } from 'monaco-editor/editor'
import { useEffect, useRef, type ReactNode } from 'react'
import { CONTAINER_CLASS, editorOptions, useEditorTheme } from './monaco'

interface Props {
  path: string
  before: string
  after: string
  sideBySide?: boolean
}

export default function DiffEditor({ path, before, after, sideBySide = false }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null)
  useEditorTheme()
  useEffect(() => {
    const [original, modified] = [editor.createModel(before, 'hcl'), editor.createModel(after, 'hcl')]
    const view = editor.createDiffEditor(container.current!, {
      ...editorOptions(container.current!),
      readOnly: true,
      wordWrap: 'on',
      renderSideBySide: sideBySide,
      useInlineViewWhenSpaceIsLimited: false,
      enableSplitViewResizing: false,
      ignoreTrimWhitespace: !sideBySide,
      renderOverviewRuler: false,
      hideUnchangedRegions: { enabled: before !== after },
      // A text that is only shown needs one column of line numbers.
      compactMode: before === after && !sideBySide,
      lineDecorationsWidth: 16,
    })
    const comparison = view.createViewModel({ original, modified })
    view.setModel(comparison)
    // Monaco's own options for these names are lost when it next updates the two editors.
    view.getOriginalEditor().updateOptions({ ariaLabel: `${path} before` })
    view.getModifiedEditor().updateOptions({ ariaLabel: `${path} after` })
    return () => {
      view.dispose()
      // This cancels a diff in progress, which would fail without its texts.
      comparison.dispose()
      original.dispose()
      modified.dispose()
      // Monaco makes every tooltip with the services of its newest editor. A diff's have just ended, and a plain editor's never do.
      editor.create(document.createElement('div'), { model: null }).dispose()
    }
  }, [path, before, after, sideBySide])
  return <div className={`diff-editor ${CONTAINER_CLASS}`} ref={container} />
}
