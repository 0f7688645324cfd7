import type { Connection } from 'vscode-languageserver'
import { cached } from '../../core/base/collections'
import { UserError } from '../../core/base/errors'
import { isInside, realLocation } from '../files/location'
import { dataHome } from '../paths'
import type { Store } from '../store/store'

const RISK = 'That runs the providers and programs that its configuration names, with your credentials.'
const ANSWERS = { always: 'Always in this folder', session: 'Until the editor closes', no: 'No' }

/**
 * Where Terraform may run. Editors load settings from a repository, so no setting allows it: only a command does, or the answer to a
 * question. Neither does the workbench's trust, as a repository's settings could then start plans that nobody asked for.
 */
export class Consent {
  private readonly running = new Set<string>()
  private readonly onSave = new Map<string, boolean>()
  private readonly questions = new Map<string, Promise<void>>()

  constructor(
    private readonly connection: Connection,
    private readonly store: Store,
    /** The editor does not trust its workspace, which outweighs every command and every earlier answer. */
    private readonly isRestricted: boolean,
  ) {}

  mayRun(folder: string): boolean {
    return this.running.has(folder) || this.plansOnSave(folder)
  }

  plansOnSave(folder: string): boolean {
    if (this.isRestricted) return false
    // Helix lets a repository set the server's environment, and so name a store that it has committed.
    const isUsersStore = !isInside(folder, realLocation(dataHome()))
    return this.onSave.get(folder) ?? (isUsersStore && this.store.preference('editorPlansOnSave', [folder]) === true)
  }

  /** The user has asked for something that runs Terraform. */
  allowRuns(folder: string): void {
    this.refuseIfRestricted()
    this.running.add(folder)
  }

  setPlansOnSave(folder: string, isOn: boolean): void {
    this.refuseIfRestricted()
    this.onSave.set(folder, isOn)
    this.store.setPreference('editorPlansOnSave', [folder], isOn)
    if (!isOn) this.running.delete(folder)
  }

  askToPlanOnSave(folder: string): Promise<void> {
    return cached(this.questions, folder, async () => {
      if (this.isRestricted) return
      const answer = await this.ask(`A setting asks Whyform to plan ${folder} on every save. ${RISK}`, Object.values(ANSWERS))
      if (answer === ANSWERS.always) this.setPlansOnSave(folder, true)
      if (answer === ANSWERS.session) this.onSave.set(folder, true)
    })
  }

  async askToConvert(folder: string, plan: string): Promise<boolean> {
    this.refuseIfRestricted()
    if (this.mayRun(folder)) return true
    const answer = await this.ask(`To read the binary plan ${plan}, Whyform must run Terraform in ${folder}. ${RISK}`, [
      'Run it',
      ANSWERS.no,
    ])
    if (answer === 'Run it') this.allowRuns(folder)
    return this.mayRun(folder)
  }

  private refuseIfRestricted(): void {
    if (this.isRestricted)
      throw new UserError('That runs Terraform, and this workspace is not trusted.', 'Trust it in your editor, or use a plan in JSON.')
  }

  /** A client that cannot ask has not agreed. */
  private async ask(question: string, titles: string[]): Promise<string | undefined> {
    const answer = await this.connection.window.showWarningMessage(question, ...titles.map((title) => ({ title }))).catch(() => undefined)
    return answer?.title
  }
}
