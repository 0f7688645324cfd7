import { createStore, type StoreApi } from 'zustand'
import type { Range } from '../../core/base/range'
import { entriesOf, type FindingEntry } from '../../core/findings/entries'
import { mergeFindings } from '../../core/findings/merge'
import type { Finding } from '../../core/results/finding'
import type { PlanResult } from '../../core/results/plan-result'
import type { WorkspaceState } from '../../shared/api'
import { ask } from '../backend'
import { afterFirstPicture } from '../graph/first-picture'
import type { OpenFolder } from './folder'
import { latestOnly, watch } from './lifetime'
import type { Selection } from './selection'
import { attempt } from './shell'

export interface ListedFinding extends Finding {
  /** Survives edits that only move the finding. */
  id: string
}

/** A row of the Findings list, and a marker in the editor. */
export type Entry = FindingEntry<ListedFinding>

export interface Findings {
  findings: ListedFinding[]
  /** The findings and all other diagnostics, worst first. */
  entries: Entry[]
  /** What a user with no working plan should read first. */
  lead: ListedFinding | undefined
}

/** A cycle whose members alone are known has no loop to draw. */
export function isLoop({ rule, steps }: Finding): boolean {
  return (rule === 'cycle' || rule === 'self-reference') && steps.some(({ edge }) => edge)
}

function identified(findings: Finding[]): ListedFinding[] {
  const seen = new Map<string, number>()
  return findings.map((finding) => {
    const key = JSON.stringify([finding.rule, finding.range?.filename, finding.subject ?? finding.members ?? finding.summary])
    const repeat = seen.get(key) ?? 0
    seen.set(key, repeat + 1)
    return { ...finding, id: `${key} ${repeat}` }
  })
}

function findingsOf(
  workspace: WorkspaceState,
  lastPlan: PlanResult | null,
  fromSource: Finding[],
  mayLead: (finding: ListedFinding) => boolean,
): Findings {
  // A stale plan points at text that has moved, or been put right.
  const plan = workspace.plan?.stale ? null : lastPlan
  const findings = identified(mergeFindings(plan?.findings ?? [], fromSource))
  const entries = entriesOf(findings, workspace.overview?.diagnostics ?? [], plan?.diagnostics ?? [])
  const planWorks = lastPlan !== null && lastPlan.status !== 'failed'
  const lead = findings.filter(({ severity }) => severity === 'error' || (severity === 'warning' && !planWorks)).find(mayLead)
  return { findings, entries, lead }
}

const MAX_WAIT_MS = 500

/** A store of what the source and the plan have to say, which follows both for as long as the root is open. */
export function followFindings(
  workspace: StoreApi<WorkspaceState>,
  plan: StoreApi<PlanResult | null>,
  { editor, documents }: OpenFolder,
  selection: Selection,
  lifetime: AbortSignal,
): StoreApi<Findings> {
  const store = createStore<Findings>(() => ({ findings: [], entries: [], lead: undefined }))
  const nextSignal = latestOnly(lifetime)
  let fromSource: Finding[] = []
  let published = ''
  let lastSearchMs = 0
  let isHolding = false

  function isBeingTyped({ filename, start, end }: Range): boolean {
    const { cursor } = selection.store.getState()
    const isAtCursor = cursor?.filename === filename && start.line <= cursor.line && cursor.line <= end.line
    return isAtCursor && editor.store.getState().focused && documents.dirtyPaths().includes(filename)
  }

  /** A half-typed name is an error at every key, and must not take over the sidebar and the details. */
  function mayLead({ id, range }: ListedFinding): boolean {
    const isHeld = id !== store.getState().lead?.id && range !== undefined && isBeingTyped(range)
    isHolding ||= isHeld
    return !isHeld
  }

  function publish(): void {
    isHolding = false
    const next = findingsOf(workspace.getState(), plan.getState(), fromSource, mayLead)
    // The selected step is known by identity, so an unchanged list must keep its objects.
    const text = JSON.stringify([next.entries, next.lead?.id])
    if (text !== published) store.setState(next)
    published = text
  }

  async function fetchFromSource(): Promise<void> {
    const signal = nextSignal()
    // The search would take a processor from the first layout.
    await afterFirstPicture()
    // Questions are answered in turn, and the graph's, which follows the render, should come first.
    // A slow search would hold up the next keystroke's analysis, so it waits for a pause as long as the last one took.
    await new Promise((resolve) => setTimeout(resolve, Math.min(lastSearchMs, MAX_WAIT_MS)))
    signal.throwIfAborted()
    const started = performance.now()
    // What stops the analysis is already reported by the graph and the banners.
    const found = workspace.getState().overview ? await ask('findings', {}, signal).catch(() => []) : []
    lastSearchMs = performance.now() - started
    signal.throwIfAborted()
    fromSource = found
    publish()
  }

  function release(): void {
    if (isHolding) publish()
  }

  watch(selection.store, lifetime, release)
  watch(editor.store, lifetime, release)
  watch(documents.store, lifetime, release)
  watch(plan, lifetime, publish)
  watch(workspace, lifetime, ({ revision }, before) => {
    if (revision !== before.revision) attempt(fetchFromSource())
    publish()
  })
  attempt(fetchFromSource())
  publish()
  return store
}
