import { X } from 'lucide-react'
import { use, useState, type ReactNode } from 'react'
import { placeOf, type Severity } from '../../core/base/range'
import { counted } from '../../core/base/words'
import type { Problem, WorkspaceState } from '../../shared/api'
import { RootContext, useFindings, useRoot, useWorkspace } from '../state/hooks'
import { dismissFailure, useShell } from '../state/shell'
import { useWorkbench } from '../state/workbench'
import { Banner } from '../widgets/Banner'
import { CommandButton } from './CommandButton'
import { TRUST_ADVICE } from './trust'

interface ProblemProps {
  problem: Problem
  tone: Severity
  onDismiss?: () => void
}

function ProblemBanner(props: ProblemProps): ReactNode {
  return use(RootContext) && props.problem.code === 'syntax-error' ? <SyntaxErrorBanner {...props} /> : <DismissibleBanner {...props} />
}

/** Names the first error, where one is known, in place of the general advice. */
function SyntaxErrorBanner({ problem, ...props }: ProblemProps): ReactNode {
  const { selection } = useRoot()
  const entries = useFindings((findings) => findings.entries)
  const { range, summary } = entries.find((entry) => entry.severity === 'error' && entry.range && !entry.finding) ?? {}
  const isOfOlderText = useWorkspace((workspace) => workspace.problem?.code === problem.code && workspace.plan?.stale)
  // It has been put right, though not yet saved.
  if (!range && isOfOlderText) return null
  return (
    <DismissibleBanner {...props} problem={range ? { ...problem, advice: `${placeOf(range)}: ${summary}` } : problem}>
      {range && (
        <button className="button" onClick={() => selection.reveal(range)}>
          Go to the line
        </button>
      )}
    </DismissibleBanner>
  )
}

function DismissibleBanner({ problem, tone, onDismiss, children }: ProblemProps & { children?: ReactNode }): ReactNode {
  const [dismissed, setDismissed] = useState(false)
  if (dismissed) return null
  return (
    <Banner tone={tone} title={problem.title} advice={problem.advice}>
      {children}
      {problem.code === 'terraform-error' && !problem.remedy && <CommandButton command="show-output" />}
      {problem.remedy && <CommandButton command={problem.remedy} look="button primary" />}
      <button className="icon-button" aria-label="Dismiss" onClick={onDismiss ?? (() => setDismissed(true))}>
        <X />
      </button>
    </Banner>
  )
}

function AppliedFix({ kind, summary }: NonNullable<WorkspaceState['appliedFix']>): ReactNode {
  const [dismissed, setDismissed] = useState(false)
  if (dismissed) return null
  return (
    <Banner tone="info" title={kind === 'fix' ? 'Fix applied' : 'Applied'} advice={summary}>
      <CommandButton command={`undo-${kind}`} />
      <button className="icon-button" aria-label="Dismiss" onClick={() => setDismissed(true)}>
        <X />
      </button>
    </Banner>
  )
}

function noticesOf({ trusted, overview, problem, activity, plan }: WorkspaceState): { problem: Problem; tone: Severity }[] {
  const notices: { problem: Problem; tone: Severity }[] = []
  if (problem && problem.remedy !== 'trust') notices.push({ problem, tone: 'warning' })
  if (!trusted && plan?.source !== 'file' && overview?.files.length) {
    notices.push({
      problem: { code: 'untrusted', title: 'Trust this folder to see its plan', advice: TRUST_ADVICE, remedy: 'trust' },
      tone: 'info',
    })
  }
  const missing = overview?.missingModules ?? []
  if (missing[0] && problem?.remedy !== 'init' && activity?.kind !== 'init') {
    const names = missing.length === 1 ? missing[0].address : `${missing[0].address} and ${counted(missing.length - 1, 'other')}`
    const advice = `The graph cannot see inside ${names} until init has run.`
    notices.push({
      problem: { code: 'missing-modules', title: `${counted(missing.length, 'module')} not installed`, advice, remedy: 'init' },
      tone: 'info',
    })
  }
  return notices
}

export function Banners(): ReactNode {
  const { workspace, storeProblem } = useWorkbench()
  const connected = useShell((shell) => shell.connected)
  const failure = useShell((shell) => shell.failure)
  const openingPlan = useShell((shell) => shell.openingPlan)
  if (!connected) {
    return (
      <Banner
        tone="error"
        title="Connection lost"
        advice="Whyform keeps trying, and this page keeps your edits. If whyform serve was restarted, open the address that it printed."
      />
    )
  }
  return (
    <>
      {openingPlan && <Banner tone="info" title={`Opening ${openingPlan}…`} advice="A large plan can take a minute." />}
      {failure && <ProblemBanner problem={failure} tone="error" onDismiss={dismissFailure} />}
      {workspace?.appliedFix && <AppliedFix key={workspace.appliedFix.summary} {...workspace.appliedFix} />}
      {storeProblem && <ProblemBanner problem={storeProblem} tone="warning" />}
      {workspace &&
        noticesOf(workspace).map((notice) => (
          <ProblemBanner key={`${workspace.folder} ${workspace.root} ${notice.problem.title}`} {...notice} />
        ))}
    </>
  )
}
