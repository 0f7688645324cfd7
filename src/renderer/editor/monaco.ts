import 'monaco-editor/features/register.all'
import 'monaco-editor/languages/definitions/hcl/register'
import 'monaco-editor/languages/definitions/markdown/register'
import 'monaco-editor/languages/definitions/shell/register'
import 'monaco-editor/languages/definitions/yaml/register'
import { editor } from 'monaco-editor/editor'
import EditorWorker from 'monaco-editor/editor/editor.worker?worker'
import { useLayoutEffect } from 'react'
import { openPalette } from '../palette/store'
import { useTheme, type Theme } from '../state/theme'
import { registerGrammars } from './grammars'

self.MonacoEnvironment = { getWorker: () => new EditorWorker() }
registerGrammars()
// The context menu would open a second palette, which has only Monaco's commands.
editor.registerCommand('editor.action.quickCommand', () => openPalette('anything', '>'))

/** Monaco takes only hex colours, so the page resolves each of the theme's variables for it. */
function colour(variable: string): string {
  const probe = document.body.appendChild(document.createElement('span'))
  probe.style.color = `var(--${variable})`
  const channels = getComputedStyle(probe).color.match(/\d+/g) ?? []
  probe.remove()
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`
}

const TOKEN_COLOURS = {
  '': 'text',
  variable: 'text',
  comment: 'text-muted',
  delimiter: 'text-muted',
  operator: 'text-muted',
  type: 'accent',
  keyword: 'accent',
  string: 'create',
  number: 'replace',
}

function applyTheme(theme: Theme): void {
  // Any stronger, and a selected string on an edited line is too faint to read.
  const selection = `${colour('accent')}${theme === 'dark' ? '40' : '28'}`
  editor.defineTheme('whyform', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(TOKEN_COLOURS).map(([token, variable]) => ({ token, foreground: colour(variable) })),
    colors: {
      'editor.background': colour('surface'),
      'editor.foreground': colour('text'),
      'editor.lineHighlightBackground': `${colour('surface-hover')}80`,
      'editor.selectionBackground': selection,
      // A click on an edge selects text while the graph keeps the focus.
      'editor.inactiveSelectionBackground': selection,
      'editorLineNumber.foreground': colour('text-muted'),
      'editorLineNumber.activeForeground': colour('text'),
      'editorIndentGuide.background1': colour('border'),
      'editorWidget.background': colour('surface-raised'),
      'editorWidget.border': colour('border-strong'),
      'editorHoverWidget.foreground': colour('text'),
      'peekView.border': colour('accent'),
      'peekViewTitle.background': colour('surface-sunken'),
      'peekViewEditor.background': colour('surface-raised'),
      'peekViewEditor.matchHighlightBackground': selection,
      'peekViewResult.background': colour('surface-sunken'),
      'peekViewResult.matchHighlightBackground': selection,
      'diffEditor.insertedLineBackground': `${colour('create')}1c`,
      'diffEditor.insertedTextBackground': `${colour('create')}1c`,
      'diffEditor.removedLineBackground': `${colour('delete')}1c`,
      'diffEditor.removedTextBackground': `${colour('delete')}1c`,
      'editorCodeLens.foreground': colour('accent'),
      'editorInlayHint.foreground': colour('text-muted'),
      'editorInlayHint.background': colour('surface-sunken'),
      'textLink.foreground': colour('accent'),
      'textLink.activeForeground': colour('accent'),
      'editorSuggestWidget.selectedBackground': colour('surface-selected'),
      'editorSuggestWidget.selectedForeground': colour('text'),
      'editorSuggestWidget.selectedIconForeground': colour('text'),
      'editorSuggestWidget.focusHighlightForeground': colour('accent'),
      'list.highlightForeground': colour('accent'),
      'list.hoverBackground': colour('surface-hover'),
      'list.activeSelectionBackground': colour('surface-selected'),
      'list.activeSelectionForeground': colour('text'),
      'menu.background': colour('surface-raised'),
      'menu.foreground': colour('text'),
      'menu.separatorBackground': colour('border'),
      'input.background': colour('surface'),
      'scrollbarSlider.background': `${colour('border-strong')}90`,
      focusBorder: colour('accent'),
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, colour('text-muted')])),
    },
  })
  editor.setTheme('whyform')
}

/** Monaco has one theme for all its editors, and each keeps it up to date while on screen. */
export function useEditorTheme(): void {
  const theme = useTheme()
  useLayoutEffect(() => applyTheme(theme), [theme])
}

/** The context menu stands beside the editor in its container, and Monaco defines its colours only under this class. */
export const CONTAINER_CLASS = 'monaco-component'

export function createEditor(container: HTMLElement): editor.IStandaloneCodeEditor {
  return editor.create(container, { ...editorOptions(container), glyphMargin: true, lineNumbersMinChars: 3, model: null })
}

export function editorOptions(container: HTMLElement): editor.IStandaloneEditorConstructionOptions {
  return {
    automaticLayout: true,
    fontFamily: getComputedStyle(container).getPropertyValue('--mono'),
    fontSize: 12,
    lineHeight: 19,
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 2,
    tabSize: 2,
    padding: { top: 8, bottom: 8 },
    codeLensFontFamily: getComputedStyle(container).getPropertyValue('--font'),
    codeLensFontSize: 11,
    inlayHints: { fontSize: 11, padding: true, maximumLength: 0 },
    wordBasedSuggestions: 'off',
    quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
    // Completion turns it on while the text is unfinished.
    acceptSuggestionOnEnter: 'off',
    minimap: { enabled: false },
    stickyScroll: { enabled: false },
    hideCursorInOverviewRuler: true,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
    overviewRulerBorder: false,
    scrollBeyondLastLine: false,
    selectionHighlight: false,
    occurrencesHighlight: 'off',
    renderFinalNewline: 'on',
    renderWhitespace: 'none',
    renderValidationDecorations: 'on',
    fixedOverflowWidgets: true,
    readOnlyMessage: { value: 'This file is read-only.' },
  }
}
