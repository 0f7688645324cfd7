import { create } from 'zustand'
import type { Diagnostic } from '../../core/base/range'
import { mergeFindings, SEVERITIES } from '../../core/findings/merge'
import type { Finding } from '../../core/results/finding'
import { ask } from '../backend'
import { placeOf, usePlan } from './plan'
import { useWorkbench } from './workbench'

export interface ListedFinding extends Finding {
  /** Survives edits that only move the finding. */
  id: string
}

/** A row of the Findings list, and a marker in the editor. */
export interface Entry extends Diagnostic {
  finding?: ListedFinding
}

interface Findings {
  findings: ListedFinding[]
  /** The findings and all other diagnostics, worst first. */
  entries: Entry[]
  /** What a user with no working plan should read first. */
  lead: ListedFinding | undefined
}

export const useFindings = create<Findings>(() => ({ findings: [], entries: [], lead: undefined }))

/** A cycle whose members alone are known has no loop to draw. */
export function isLoop({ rule, steps }: Finding): boolean {
  return (rule === 'cycle' || rule === 'self-reference') && steps.some(({ edge }) => edge)
}

let fromSource: Finding[] = []
let published = ''

function identified(findings: Finding[]): ListedFinding[] {
  const seen = new Map<string, number>()
  return findings.map((finding) => {
    const key = JSON.stringify([finding.rule, finding.range?.filename, finding.subject ?? finding.members ?? finding.summary])
    const repeat = seen.get(key) ?? 0
    seen.set(key, repeat + 1)
    return { ...finding, id: `${key} ${repeat}` }
  })
}

const keyOf = ({ summary, range }: Diagnostic): string => JSON.stringify([summary, range?.filename, range?.start.line])

function publish(): void {
  const { workspace } = useWorkbench.getState()
  // A stale plan points at text that has moved, or been put right.
  const plan = workspace?.plan?.stale ? null : usePlan.getState()
  const findings = identified(mergeFindings(plan?.findings ?? [], fromSource))
  const ours = workspace?.overview?.diagnostics ?? []
  const known = new Set(ours.map(keyOf))
  const entries: Entry[] = [
    ...findings.map((finding) => ({
      severity: finding.severity,
      summary: finding.summary,
      detail: finding.advice,
      range: finding.range,
      finding,
    })),
    ...ours,
    ...(plan?.diagnostics ?? []).filter((diagnostic) => !known.has(keyOf(diagnostic))),
  ].toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
  const planWorks = usePlan.getState() !== null && usePlan.getState()?.status !== 'failed'
  const lead = findings.find(({ severity }) => severity === 'error' || (severity === 'warning' && !planWorks))
  // The selected step is known by identity, so an unchanged list must keep its objects.
  const text = JSON.stringify([entries, lead?.id])
  if (text !== published) useFindings.setState({ findings, entries, lead })
  published = text
}

let latestRequest = 0

async function fetchFromSource(): Promise<void> {
  const request = ++latestRequest
  // Questions are answered in turn, and the graph's, which follows the render, should come first.
  await new Promise((resolve) => setTimeout(resolve))
  if (request !== latestRequest) return
  // What stops the analysis is already reported by the graph and the banners.
  const findings = useWorkbench.getState().workspace?.overview ? await ask('findings', {}).catch(() => []) : []
  if (request !== latestRequest) return
  fromSource = findings
  publish()
}

usePlan.subscribe(publish)
useWorkbench.subscribe((state, before) => {
  const moved = placeOf(state) !== placeOf(before)
  if (moved) fromSource = []
  if (moved || state.workspace?.revision !== before.workspace?.revision) void fetchFromSource()
  publish()
})
