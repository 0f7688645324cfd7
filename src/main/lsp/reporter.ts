import { setTimeout as pause } from 'node:timers/promises'
import { PublishDiagnosticsNotification, type WorkDoneProgressServerReporter } from 'vscode-languageserver'
import type { WorkspaceState } from '../../shared/api'
import { CHANGED_NOTIFICATION, type ChangedParams } from '../../shared/lsp'
import { ProblemError } from '../problem'
import { coalesced } from '../workbench/scheduling'
import { diagnosticsOf, Publisher } from './diagnostics'
import type { ServedRoot } from './served-root'
import type { Session } from './session'

/** Lets a completion, which follows its keystroke at once, be answered before the search for findings. */
const PAUSE_MILLISECONDS = 150

/** Tells the editor what it did not ask for: diagnostics, progress, and that its lenses and hints are out of date. */
export class Reporter {
  private readonly publisher: Publisher
  private readonly reports = new Map<ServedRoot, () => Promise<void>>()
  private readonly runs = new Map<ServedRoot, Promise<WorkDoneProgressServerReporter>>()

  constructor(private readonly session: Session) {
    this.publisher = new Publisher((params) => session.notify(PublishDiagnosticsNotification.method, params))
  }

  follow(root: ServedRoot): void {
    this.reports.set(
      root,
      coalesced(() => this.report(root)),
    )
    const told: { version?: string; problem?: string } = {}
    root.onState((state) => {
      // The workbench moves to another root when this one's files are deleted.
      if (state.root !== root.place.root) return void this.session.pool.remove(root).catch(this.session.log)
      const version = `${state.revision} ${state.plan?.id} ${state.plan?.stale}`
      if (version !== told.version) this.refresh(root)
      // Without consent, that Terraform is missing or may not run is no news.
      const problem = state.trusted && state.settings.planOnSave && state.problem?.code !== 'terraform-error' ? state.problem : null
      if (problem && problem.title !== told.problem) this.session.warn(new ProblemError(problem))
      Object.assign(told, { version, problem: problem?.title })
      this.showProgress(root, state.activity)
    })
  }

  refresh(root: ServedRoot): void {
    this.reports.get(root)?.().catch(this.session.log)
  }

  forget(root: ServedRoot): void {
    this.reports.delete(root)
    this.showProgress(root, null)
    this.publisher.set(root, [])
  }

  private async report(root: ServedRoot): Promise<void> {
    const { connection, client } = this.session
    await pause(PAUSE_MILLISECONDS)
    if (!this.reports.has(root)) return
    await root.sync()
    const found = this.session.isOn('diagnostics') ? await diagnosticsOf(root) : []
    if (!this.reports.has(root)) return
    this.publisher.set(root, found)
    const changed: ChangedParams = { root: root.places().uri(root.place.root) }
    this.session.notify(CHANGED_NOTIFICATION, changed)
    if (client.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(this.session.log)
    if (client.workspace?.codeLens?.refreshSupport) connection.sendRequest('workspace/codeLens/refresh').catch(this.session.log)
  }

  private showProgress(root: ServedRoot, activity: WorkspaceState['activity']): void {
    const shown = this.runs.get(root)
    if (!activity || activity.kind === 'graph') {
      this.runs.delete(root)
      shown?.then((progress) => progress.done()).catch(this.session.log)
    } else if (shown) shown.then((progress) => progress.report(activity.message)).catch(this.session.log)
    else {
      const begun = Promise.resolve().then(async () => {
        const progress = await this.session.connection.window.createWorkDoneProgress()
        progress.begin('Whyform', undefined, activity.message, true)
        progress.token.onCancellationRequested(() => void root.ask('cancel', {}).catch(this.session.log))
        return progress
      })
      begun.catch(this.session.log)
      this.runs.set(root, begun)
    }
  }
}
