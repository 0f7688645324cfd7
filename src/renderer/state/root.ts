import { createStore, type StoreApi } from 'zustand'
import type { WorkspaceState } from '../../shared/api'
import { dropLostSubject } from '../causes/actions'
import { landOnLeads } from '../causes/landing'
import { Readers } from '../downstream/store'
import { FixPreview } from '../fixes/preview'
import { RefactoringPreview } from '../fixes/refactoring'
import { GraphChoices } from '../graph/store'
import { WatchedValue } from '../values/store'
import { restoreGraph } from './appearance'
import { followFindings, type Findings } from './findings'
import type { OpenFolder } from './folder'
import { watch } from './lifetime'
import { TerraformOutput } from './output'
import { CurrentPlan } from './plan'
import { Positions } from './positions'
import { CurrentPrediction } from './prediction'
import { Selection, type SelectionState } from './selection'
import { attempt } from './shell'

/** All that the page holds about one root module. Another root gets another bundle, so nothing in it is ever reset. */
export class OpenRoot {
  readonly #lifetime = new AbortController()
  /** Aborted when the root or its folder closes. */
  readonly signal: AbortSignal
  /** The host's last word on this root. */
  readonly workspace: StoreApi<WorkspaceState>
  readonly selection = new Selection()
  readonly positions: Positions
  readonly plan: CurrentPlan
  readonly prediction: CurrentPrediction
  readonly findings: StoreApi<Findings>
  readonly graph: GraphChoices
  readonly output: TerraformOutput
  readonly readers: Readers
  readonly preview: FixPreview
  readonly refactoring: RefactoringPreview
  readonly watched: WatchedValue

  constructor(
    readonly folder: OpenFolder,
    workspace: WorkspaceState,
  ) {
    const signal = (this.signal = AbortSignal.any([folder.signal, this.#lifetime.signal]))
    this.workspace = createStore(() => workspace)
    this.output = new TerraformOutput(signal)
    const resumed = this.#resumeWork()
    attempt(resumed)
    this.positions = new Positions(folder.documents.store)
    this.plan = new CurrentPlan(this.workspace, this.positions, signal)
    this.prediction = new CurrentPrediction(this.workspace, this.plan, folder.documents, this.positions, signal)
    this.findings = followFindings(this.workspace, this.plan.store, folder, this.selection, signal)
    this.graph = new GraphChoices(this.workspace, this.plan.store, this.prediction.store, this.findings, this.selection, signal)
    this.preview = new FixPreview(signal)
    this.refactoring = new RefactoringPreview(folder.documents, signal)
    this.readers = new Readers(signal)
    this.watched = new WatchedValue(folder.panes)
    watch(this.selection.store, signal, (now, before) => this.#showSelection(now, before))
    watch(this.prediction.store, signal, (now, before) => (now.prediction ?? before.prediction) && dropLostSubject(this))
    watch(this.workspace, signal, (now, before) => this.#leaveOutputOfInit(now, before))
    this.#openTabsOnceAnalysed(resumed)
  }

  /** Fetches what the host may have announced while the connection was down. */
  async catchUp(): Promise<void> {
    await Promise.all([this.#resumeWork(), this.plan.load()])
  }

  close(): void {
    this.#lifetime.abort()
  }

  async #resumeWork(): Promise<void> {
    await this.output.load()
    await this.folder.documents.resume()
  }

  /** The first analysis says what files the root has. A plan's edit is opened after them, and after any drafts. */
  #openTabsOnceAnalysed(resumed: Promise<void>): void {
    const opened = new AbortController()
    const openTabs = (workspace: WorkspaceState): void => {
      if (!workspace.analysed) return
      opened.abort()
      attempt(Promise.all([this.folder.firstTabs.openFor(workspace), resumed]).then(() => this.signal.aborted || landOnLeads(this)))
    }
    watch(this.workspace, AbortSignal.any([this.signal, opened.signal]), openTabs)
    openTabs(this.workspace.getState())
  }

  /** Init brings its output to the front. The plan that follows a good one is told in the details. */
  #leaveOutputOfInit({ activity }: WorkspaceState, before: WorkspaceState): void {
    const { store } = this.folder.panes
    if (before.activity?.kind === 'init' && activity?.kind === 'plan' && store.getState().detailsTab === 'output')
      store.setState({ detailsTab: 'details' })
  }

  #showSelection({ revealed, subject }: SelectionState, before: SelectionState): void {
    const { documents, panes } = this.folder
    if (revealed && revealed !== before.revealed) {
      restoreGraph()
      const opening = documents.open(revealed.range.filename)
      // An older plan may cite a file that has gone, which is no failure of the user's.
      attempt(revealed.unasked ? opening.catch(() => undefined) : opening)
    }
    if (!subject || subject === before.subject) return
    // The editor or the graph answers for the others, so details that were hidden stay so.
    if (['change', 'path', 'impact', 'run'].includes(subject.kind)) panes.showDetails('details')
    else panes.store.setState({ detailsTab: 'details' })
  }
}
