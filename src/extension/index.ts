import { commands, Uri, window, workspace, type ExtensionContext } from 'vscode'
import { LSP_COMMANDS, SETTINGS_SECTION } from '../shared/lsp'
import { CAUSES_VIEW, CausesView } from './causes-view'
import { messageOf, Session } from './session'
import { TERRAFORM_SETTING, WHYFORM_ENTRY } from './whyform'
import { Workbenches } from './workbenches'

/** The server reads these only as it starts. */
const STARTING_SETTINGS = [TERRAFORM_SETTING, `${SETTINGS_SECTION}.features`]

let active: Session | undefined

function actionsOf(session: Session, workbenches: Workbenches): Record<string, () => Promise<unknown>> {
  // The language client registers the server's commands.
  const run = async (command: string, ...rest: string[]): Promise<unknown> =>
    commands.executeCommand(command, await session.currentDocument(), ...rest)
  async function runInView(command: string, ...rest: string[]): Promise<unknown> {
    await commands.executeCommand(`${CAUSES_VIEW}.focus`, { preserveFocus: true })
    return window.withProgress({ location: { viewId: CAUSES_VIEW } }, () => run(command, ...rest))
  }

  return {
    'whyform.planRoot': () => runInView(LSP_COMMANDS.plan),
    async 'whyform.openPlanFile'() {
      const defaultUri = Uri.parse(await session.currentRoot())
      const [file] = (await window.showOpenDialog({ title: 'Use a plan file', openLabel: 'Explain', defaultUri })) ?? []
      if (file) await runInView(LSP_COMMANDS.usePlanFile, file.fsPath)
    },
    'whyform.closePlanFile': () => run(LSP_COMMANDS.usePlanFile),
    'whyform.explainPlan': () => run(LSP_COMMANDS.explain),
    async 'whyform.openWorkbench'() {
      if (!workspace.isTrusted) throw new Error('The workbench can run Terraform, so it opens only from a trusted workspace.')
      await workbenches.open(Uri.parse(await session.currentRoot()).fsPath)
    },
    'whyform.restart': () => session.restart(),
  }
}

const showFailure = (error: unknown): void => void window.showErrorMessage(messageOf(error))

export function activate(context: ExtensionContext): void {
  const view = new CausesView()
  const entry = context.asAbsolutePath(WHYFORM_ENTRY)
  const workbenches = new Workbenches(entry)
  const session = new Session(entry, view)
  active = session
  const restart = (): void => void session.restart().catch(showFailure)

  context.subscriptions.push(
    view,
    workbenches,
    ...Object.entries(actionsOf(session, workbenches)).map(([id, action]) =>
      commands.registerCommand(id, () => action().catch(showFailure)),
    ),
    window.onDidChangeActiveTextEditor((editor) => session.follow(editor?.document)),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeConfiguration((change) => STARTING_SETTINGS.some((name) => change.affectsConfiguration(name)) && restart()),
  )
  for (const editor of [...window.visibleTextEditors, window.activeTextEditor]) session.follow(editor?.document)
}

export async function deactivate(): Promise<void> {
  await active?.stop()
}
