import { statSync } from 'node:fs'
import path, { posix } from 'node:path'
import { UserError } from '../../core/base/errors'
import type { WorkspaceState } from '../../shared/api'
import { unlessMissing } from '../files/disk'
import { readArchive } from '../files/plan-archive'
import { isBinaryPlan, readPlanFile } from '../files/plan-file'
import { ProblemError } from '../problem'
import { convertPlan } from '../terraform/convert'
import type { ServedRoot } from './served-root'
import type { Session } from './session'

const dirOf = ({ place }: ServedRoot): string => path.join(place.folder, place.root)

/** Gives each root the plan that the settings and the user's consent call for. */
export class Planning {
  /** What the settings last gave to a root, so that a change to one does not undo what a command did to another. */
  private readonly applied = new WeakMap<ServedRoot, { varFiles?: string; planFile?: string }>()

  constructor(private readonly session: Session) {}

  /** A setting that cannot be followed is told of, and stops nothing else. No answer is waited for. */
  async configure(root: ServedRoot): Promise<void> {
    const { settings, consent, warn } = this.session
    const { folder } = root.place
    await this.useVarFiles(root).catch(warn)
    await this.followConsent(root)
    this.useConfiguredPlan(root).catch(warn)
    if (settings.planOnSave && !consent.plansOnSave(folder))
      consent
        .askToPlanOnSave(folder)
        .then(() => this.followConsent(root))
        .catch(warn)
  }

  async allowRuns(root: ServedRoot): Promise<void> {
    this.session.consent.allowRuns(root.place.folder)
    await this.followConsent(root)
  }

  async followConsent(root: ServedRoot): Promise<void> {
    const { settings, consent } = this.session
    const state = await root.state()
    // Each plan of a remote backend can leave a run for others to apply, so each must be asked for.
    const planOnSave = consent.plansOnSave(root.place.folder) && settings.planOnSave !== false && !state.overview?.remoteBackend
    const trusted = consent.mayRun(root.place.folder)
    if (planOnSave !== state.settings.planOnSave) await root.ask('updateSettings', { planOnSave })
    if (trusted !== state.trusted) await root.ask('setTrust', { trusted })
  }

  /** Answers once the plan is on show, even one with errors. */
  async plan(root: ServedRoot, signal: AbortSignal): Promise<void> {
    await this.allowRuns(root)
    const before = (await root.state()).plan?.id
    const isNew = ({ plan, activity }: WorkspaceState): boolean => plan?.source === 'run' && plan.id !== before && activity?.kind !== 'plan'
    const cancel = (): void => void root.ask('cancel', {}).catch(this.session.log)
    let stopListening: (() => void) | undefined
    signal.throwIfAborted()
    signal.addEventListener('abort', cancel)
    try {
      // The job goes on to check the graph, which nobody need wait for.
      const shown = new Promise<void>((resolve) => (stopListening = root.onState((state) => isNew(state) && resolve())))
      await Promise.race([shown, root.ask('runPlan', { waits: true })])
    } finally {
      stopListening?.()
      signal.removeEventListener('abort', cancel)
    }
    const state = await root.state()
    if (state.problem && state.problem.code !== 'terraform-error') throw new ProblemError(state.problem)
    if (!isNew(state)) throw new ProblemError(state.problem ?? { code: 'cancelled', title: 'The plan was cancelled', advice: '' })
  }

  /** `file` is relative to the root. JSON needs no Terraform. */
  async usePlanFile(root: ServedRoot, file: string): Promise<void> {
    const absolute = path.resolve(dirOf(root), file)
    // A repository's settings could name a pipe, or the protocol's own input.
    if (!unlessMissing(() => statSync(absolute))?.isFile())
      throw new UserError(`There is no plan file at ${absolute}.`, 'Give a path relative to the root module.')
    const bytes = await readPlanFile(absolute)
    const json = isBinaryPlan(bytes) ? await this.convert(root, bytes, file) : bytes
    await root.ask('openPlanFile', { name: path.basename(file), base64: json.toString('base64') })
  }

  private async convert(root: ServedRoot, bytes: Buffer, name: string): Promise<Buffer> {
    const { folder } = root.place
    if (!(await this.session.consent.askToConvert(folder, name)))
      throw new UserError(`${name} was not read, as that runs Terraform.`, 'Use the output of terraform show -json.')
    await this.followConsent(root)
    const { binary } = (await root.state()).settings
    return Buffer.from(await convertPlan(readArchive(bytes), dirOf(root), process.env, { opened: folder, program: binary }))
  }

  /** Whether `value` differs from the one last given to the root. */
  private renew(root: ServedRoot, name: 'varFiles' | 'planFile', value: string | undefined): boolean {
    const applied = this.applied.get(root) ?? {}
    this.applied.set(root, { ...applied, [name]: value })
    return applied[name] !== value
  }

  /** One setting serves every root, so a file that a root lacks is passed over. */
  private async useVarFiles(root: ServedRoot): Promise<void> {
    const named = (this.session.settings.varFiles ?? []).map((file) => path.resolve(dirOf(root), file))
    const varFiles = named.filter((file) => unlessMissing(() => statSync(file))).map((file) => posix.normalize(root.nameOf(file)))
    if (this.renew(root, 'varFiles', varFiles.join('\n') || undefined)) await root.ask('updateSettings', { varFiles })
  }

  /** It is read again once it has been written again. */
  async useConfiguredPlan(root: ServedRoot): Promise<void> {
    const { planFile } = this.session.settings
    const written = planFile ? unlessMissing(() => statSync(path.resolve(dirOf(root), planFile)))?.mtimeMs : undefined
    if (!this.renew(root, 'planFile', written === undefined ? undefined : `${planFile} ${written}`)) return
    await (planFile && written !== undefined ? this.usePlanFile(root, planFile) : root.ask('closePlanFile', {}))
  }
}
