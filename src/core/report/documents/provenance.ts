import { describeOutcome, type PlanOutcome } from '../../results/outcome'

export interface Repository {
  commit: string
  /** From the top of the repository to the opened folder, with a trailing slash; empty at the top. */
  prefix: string
  /** Some file that was read differs from the commit. Missing when that was not looked into. */
  uncommitted?: boolean
}

/** Where a plan came from, which its result does not know. */
export interface PlanOrigin {
  source: 'run' | 'cache' | 'recorded' | 'file'
  fileName?: string
  /** Missing when the plan does not say. */
  workspace?: string
  stale: boolean
}

/** What a report is of. Every format tells all of it. */
export interface Provenance {
  /** Missing from a report on the source alone. */
  run?: PlanOrigin & { outcome: PlanOutcome }
  /** Such as `cause 2 of 5`. */
  narrowedTo?: string
  commit?: string
  uncommitted?: boolean
}

export function provenanceOf(run: Provenance['run'], narrowedTo: string | undefined, repository: Repository | undefined): Provenance {
  // The checkout says nothing of a plan that was made elsewhere, or from other files.
  const isOfCheckout = !run || (!run.stale && (run.source === 'run' || run.source === 'cache'))
  return { run, narrowedTo, ...(isOfCheckout && { commit: repository?.commit, uncommitted: repository?.uncommitted }) }
}

/** Sentences to stand under the headline. */
export function describeProvenance({ run, narrowedTo }: Provenance): string {
  const sentences = run
    ? [
        run.source === 'file' && `The plan was read from ${run.fileName ?? 'a file'}`,
        run.source === 'recorded' && 'The plan was recorded with the example',
        run.workspace === undefined ? 'Its workspace is not known' : `Workspace: ${run.workspace}`,
        run.stale && 'It is stale: the files, settings or credentials may differ from those that were planned',
      ]
    : ['From the source alone, with no plan']
  // The headline already tells any other outcome.
  const whole = run?.outcome === 'complete' && describeOutcome(run.outcome)
  return `${[whole, ...sentences, narrowedTo && `This report covers only ${narrowedTo}`].filter(Boolean).join('. ')}.`
}

export function describeCommit({ commit, uncommitted }: Provenance, length?: number): string {
  return commit === undefined ? '' : `, commit ${commit.slice(0, length)}${uncommitted ? ' with uncommitted changes' : ''}`
}
