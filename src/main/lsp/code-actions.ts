import { isDeepStrictEqual } from 'node:util'
import { CodeActionKind, CodeActionTriggerKind, type CodeAction, type CodeActionParams } from 'vscode-languageserver'
import { uniqueBy } from '../../core/base/collections'
import type { Range } from '../../core/base/range'
import type { FixOffer } from '../../core/results/fix'
import { LSP_COMMANDS } from '../../shared/lsp'
import { whyCommand } from './annotations'
import type { Question, Session } from './session'
import { workspaceEditOf } from './workspace-edit'

function touches(range: Range | undefined, asked: Range): boolean {
  return range?.filename === asked.filename && range.start.line <= asked.end.line && range.end.line >= asked.start.line
}

/** A fix that needs a plan's facts is written only by its trial. */
async function fixesOf(session: Session, { ask, places }: Question, { id, summary }: FixOffer, uri: string): Promise<CodeAction[]> {
  const title = `${summary} (run trial plans first)`
  const proven = { title, kind: CodeActionKind.QuickFix, command: { title, command: LSP_COMMANDS.proveFix, arguments: [uri, id] } }
  const made = await ask('fixEdits', { id })
  if (!made) return [proven]
  const remark = made.changesBehaviour ? 'unproven, may change behaviour' : 'unproven'
  return [
    { title: `${summary} (${remark})`, kind: CodeActionKind.QuickFix, edit: workspaceEditOf(made.edits, places, session.client) },
    proven,
  ]
}

async function quickFixes(session: Session, question: Question, asked: Range, uri: string): Promise<CodeAction[]> {
  const { ask, root } = question
  const plan = (await root.state()).plan?.stale ? null : await ask('plan', {})
  const offers = uniqueBy([...(await ask('fixes', {})), ...(plan?.fixes ?? [])], ({ id }) => id)
  const here = offers.filter(({ range }) => touches(range, asked))
  return (await Promise.all(here.map((offer) => fixesOf(session, question, offer, uri)))).flat()
}

/** The edit is made by the command, as it is slow, and may be refused with a reason. */
async function refactorings({ ask }: Question, asked: Range, uri: string): Promise<CodeAction[]> {
  return (await ask('refactorings', { range: asked })).flatMap((offer) =>
    [false, true].map((proves) => {
      const title = `${offer.title} (${proves ? 'run trial plans first' : 'unproven'})`
      const kind = offer.kind === 'into-module' ? CodeActionKind.RefactorExtract : CodeActionKind.RefactorRewrite
      return { title, kind, command: { title, command: LSP_COMMANDS.refactor, arguments: [uri, JSON.stringify({ ...offer, proves })] } }
    }),
  )
}

/** For editors without lenses. They are `source` actions, which light no bulb. */
async function planActions({ ask, filename }: Question, asked: Range, uri: string): Promise<CodeAction[]> {
  const around = (await ask('outline', { filename })).filter(({ range }) => touches(range, asked))
  const blocks = (await ask('plannedBlocks', { filename })).filter(({ range }) => around.some((symbol) => touches(range, symbol.range)))
  const plan = { title: 'Plan this root module with Whyform', command: LSP_COMMANDS.plan, arguments: [uri] }
  return [...blocks.map((block) => whyCommand(uri, block)), plan].map((command) => ({
    title: command.title,
    kind: 'source.whyform',
    command,
  }))
}

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorExtract, CodeActionKind.RefactorRewrite, 'source.whyform']

export function serveCodeActions(session: Session): void {
  session.connection.onCodeAction(
    session.serve('codeActions', async (question, { textDocument: { uri }, range, context: { only, triggerKind } }: CodeActionParams) => {
      const asked = { filename: question.filename, start: question.at(range.start), end: question.at(range.end) }
      const isWanted = (kind: string): boolean => only?.some((each) => `${kind}.`.startsWith(`${each}.`)) ?? true
      // A repository's settings can have VS Code run actions on save, and these run Terraform.
      const isAutomatic = triggerKind !== CodeActionTriggerKind.Invoked && only !== undefined
      if (isAutomatic) return []
      // Nearly every block can be moved, so a light bulb for that would always be on.
      const wantsRefactorings = triggerKind !== CodeActionTriggerKind.Automatic || !isDeepStrictEqual(range.start, range.end)
      const groups = await Promise.all([
        isWanted(CodeActionKind.QuickFix) ? quickFixes(session, question, asked, uri) : [],
        wantsRefactorings ? refactorings(question, asked, uri) : [],
        isWanted('source.whyform') ? planActions(question, asked, uri) : [],
      ])
      return groups.flat().filter(({ kind = '' }) => isWanted(kind))
    }),
  )
}
