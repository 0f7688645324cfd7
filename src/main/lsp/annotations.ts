import type { Command } from 'vscode-languageserver'
import { hintLabelOf, lensTitleOf } from '../../core/report/editor/words'
import type { PlannedBlock } from '../../core/view/types'
import { LSP_COMMANDS } from '../../shared/lsp'
import type { Session } from './session'

export function whyCommand(uri: string, block: PlannedBlock): Command {
  return { title: lensTitleOf(block), command: LSP_COMMANDS.explain, arguments: [uri, block.change] }
}

/** What stands beside the text: values, what each edit would do, and a "why?" above each block that changes. */
export function serveAnnotations(session: Session): void {
  session.connection.languages.inlayHint.on(
    session.serve('inlayHints', async ({ ask, at, places, filename }, { range }) => {
      const [fromLine, toLine] = [at(range.start).line, at(range.end).line]
      const text = places.text(filename)
      const [values, marks] = await Promise.all([ask('valueHints', { filename, fromLine, toLine }), ask('editMarks', { filename })])
      return [
        ...values.map((hint) => ({ line: hint.line, label: hintLabelOf(hint) })),
        ...marks.map((mark) => ({ line: mark.range.start.line, label: mark.label })),
      ]
        .filter(({ line }) => line >= fromLine && line <= toLine)
        .map(({ line, label }) => ({ label, position: text.endOf(line), paddingLeft: true }))
    }),
  )
  session.connection.onCodeLens(
    session.serve('codeLens', async ({ ask, places, filename }, { textDocument: { uri } }) =>
      (await ask('plannedBlocks', { filename })).map((block) => ({ range: places.range(block.range), command: whyCommand(uri, block) })),
    ),
  )
}
