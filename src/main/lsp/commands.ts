import { mkdtemp, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { LSPErrorCodes, MessageType, ResponseError, type CancellationToken } from 'vscode-languageserver'
import { UserError } from '../../core/base/errors'
import { explanationOf } from '../../core/report/editor/explanation'
import { verdictOf } from '../../core/results/fix'
import type { Reshaping } from '../../core/results/refactoring'
import { CAUSES_REQUEST, LSP_COMMANDS, type CausesParams } from '../../shared/lsp'
import { causeTreeOf, shownIn } from './causes'
import { editOf } from './rename'
import type { Question, Session } from './session'
import { workspaceEditOf } from './workspace-edit'

type Action = (session: Session, question: Question, argument: string | undefined) => Promise<void>

const tellHeadline: Action = async (session, question) => session.tell((await causeTreeOf(question)).summary)

const plan: Action = async (session, question) => {
  await session.planning.plan(question.root, question.signal)
  await tellHeadline(session, question, undefined)
}

const usePlanFile: Action = async (session, question, file) => {
  if (!file) {
    await question.ask('closePlanFile', {})
    return
  }
  await session.planning.usePlanFile(question.root, file.startsWith('file:') ? fileURLToPath(file) : file)
  await tellHeadline(session, question, undefined)
}

/** Each answer is a new file, since an editor that has the last one open may not read it again. */
const explain: Action = async (session, question, subject) => {
  const shown = await shownIn(question)
  if (!shown) throw new UserError('There is no plan to explain.', `Run ${LSP_COMMANDS.plan}, or use a plan file.`)
  const text = explanationOf(shown, subject)
  if (!session.client.window?.showDocument?.support) return session.tell(text)
  const file = path.join(await mkdtemp(path.join(session.scratch, 'why-')), 'why.txt')
  await writeFile(file, `${text}\n`, { mode: 0o400 })
  // Not awaited: a client that is waiting for this command may not answer.
  session.connection.window.showDocument({ uri: pathToFileURL(file).href, takeFocus: true }).catch(session.log)
}

const togglePlanOnSave: Action = async (session, { root }) => {
  const { consent, pool, planning, settings } = session
  const { folder } = root.place
  const isOn = !consent.plansOnSave(folder)
  consent.setPlansOnSave(folder, isOn)
  await Promise.all(pool.roots.filter(({ place }) => place.folder === folder).map((each) => planning.followConsent(each)))
  const unless = settings.planOnSave === false ? ', once the planOnSave setting is true' : ''
  session.tell(isOn ? `Whyform plans on every save in ${folder}${unless}.` : `Whyform no longer plans on save in ${folder}.`)
}

const proveFix: Action = async (session, { root, ask }, id = '') => {
  await session.planning.allowRuns(root)
  const { offer, proof, files } = await ask('proveFix', { id })
  const { label, tone } = verdictOf(proof)
  const helps = proof.verdict === 'helps'
  const verdict = [`${label}: ${proof.outcome}.`, ...proof.errors, ...(helps ? proof.caveats : ['Nothing was edited.'])].join('\n')
  session.tell(verdict, tone === 'good' && !proof.changesBehaviour ? MessageType.Info : MessageType.Warning)
  if (helps)
    await session.connection.workspace.applyEdit({ label: offer.summary, edit: workspaceEditOf(files, root.places(), session.client) })
}

const refactor: Action = async (session, { root, ask }, sent = '{}') => {
  const { proves, ...offer } = JSON.parse(sent) as Reshaping & { proves?: boolean }
  await root.followAll()
  const refactoring = await ask('refactor', offer)
  if (proves) {
    await session.planning.allowRuns(root)
    const { verdict, outcome, details, needsInit } = await ask('proveRefactoring', { edits: refactoring.edits })
    if (verdict !== 'same')
      return session.tell([`Not proven: ${outcome}.`, ...details, 'Nothing was edited.'].join('\n'), MessageType.Warning)
    session.tell(`Proven: ${outcome}.${needsInit ? ' Run init before the next plan.' : ''}`)
  }
  await session.connection.workspace.applyEdit({ label: refactoring.title, edit: editOf(session, refactoring, root.places()) })
}

const ACTIONS = new Map<string, Action>([
  [LSP_COMMANDS.plan, plan],
  [LSP_COMMANDS.usePlanFile, usePlanFile],
  [LSP_COMMANDS.explain, explain],
  [LSP_COMMANDS.togglePlanOnSave, togglePlanOnSave],
  [LSP_COMMANDS.proveFix, proveFix],
  [LSP_COMMANDS.refactor, refactor],
])

const refusal = (message: string): ResponseError => new ResponseError(LSPErrorCodes.RequestFailed, message)

export function serveCommands(session: Session): void {
  session.connection.onExecuteCommand(async ({ command, arguments: given }, token) => {
    const action = ACTIONS.get(command)
    if (!action) throw refusal(`There is no command named ${command}.`)
    const words = (given ?? []).filter((each: unknown) => typeof each === 'string')
    const [uri, argument] = /^[a-z][\w+.-]+:/i.test(words[0] ?? '') ? words : [session.lastUri, ...words]
    const isDone = uri && (await session.answer(uri, token, (question) => action(session, question, argument).then(() => true)))
    if (!isDone) throw refusal('Open a saved file of a Terraform or OpenTofu module first.')
    return null
  })
  session.connection.onRequest(CAUSES_REQUEST, ({ uri }: CausesParams, token: CancellationToken) => session.answer(uri, token, causeTreeOf))
}
