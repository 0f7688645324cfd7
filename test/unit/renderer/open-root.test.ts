import { afterEach, expect, test, vi } from 'vitest'
import { followWorkspace, useOpenedRoot } from '../../../src/renderer/state/opened'
import { useShell } from '../../../src/renderer/state/shell'
import type { WorkspaceState } from '../../../src/shared/api'

/** A host that answers only when told to, and takes no notice of cancellation. */
const host = vi.hoisted(() => {
  const asked: { name: string; answer: (value: unknown) => void }[] = []
  const listeners = new Set<object>()
  const whyform = {
    request: (name: string) => new Promise((resolve) => asked.push({ name, answer: (value) => resolve({ ok: true, value }) })),
    on: (_name: string, listener: object) => (listeners.add(listener), () => listeners.delete(listener)),
  }
  return { asked, listeners, whyform }
})
vi.mock('../../../src/renderer/backend/socket', async () => {
  ;(await import('../../support/storage')).stubBrowserStorage()
  return { connectSocket: () => host.whyform }
})

const requests = (name: string) => host.asked.filter((request) => request.name === name)
const settled = () => new Promise((resolve) => setTimeout(resolve))
const planNamed = (name: string) => ({
  warnings: [name],
  causes: [],
  changes: [],
  outputs: [],
  findings: [],
  diagnostics: [],
  steps: [],
  moves: [],
  fixes: [],
})

function show(folder: string, root: string, plan?: string) {
  followWorkspace({ folder, root, revision: 1, analysed: false, overview: null, plan: plan ? { id: plan } : null } as WorkspaceState)
  return useOpenedRoot.getState()!
}

afterEach(() => {
  followWorkspace(null)
  host.asked.length = 0
})

test('another root starts afresh, and keeps the folder’s documents', () => {
  const first = show('/repo', 'dev')
  first.graph.showImpact('terraform_data.a')
  expect(show('/repo', 'dev')).toBe(first)
  const second = show('/repo', 'prod')
  expect(second.selection.store.getState().subject).toBeNull()
  expect(second.graph.store.getState().options.scope).toEqual({ kind: 'overview' })
  expect(second.folder).toBe(first.folder)
  expect(show('/other', 'prod').folder).not.toBe(first.folder)
})

test('a plan that arrives after a newer one is dropped, with no failure shown', async () => {
  show('/repo', '.', 'old')
  const root = show('/repo', '.', 'new')
  requests('plan')[1]!.answer(planNamed('new'))
  requests('plan')[0]!.answer(planNamed('old'))
  await settled()
  for (const { answer } of requests('plannedTexts')) answer([])
  await settled()
  expect(root.plan.store.getState()?.warnings).toEqual(['new'])
  expect(useShell.getState().failure).toBeNull()
})

test('an edit that waits its turn is not sent to the next folder', async () => {
  const { documents } = show('/repo', '.').folder
  const opening = documents.open('main.tf')
  await settled()
  requests('readFile')[0]!.answer({ text: '', version: '1', readOnly: false, drafts: [] })
  await opening
  documents.edit('main.tf', 'locals {}')
  const saving = documents.save('main.tf')
  show('/other', '.')
  await expect(saving).rejects.toMatchObject({ name: 'AbortError' })
  expect([...requests('saveFile'), ...requests('setDraft')]).toEqual([])
})

test('a closed folder no longer listens to the host', () => {
  show('/repo', 'dev')
  const listening = host.listeners.size
  show('/repo', 'prod')
  expect([listening > 0, host.listeners.size]).toEqual([true, listening])
  followWorkspace(null)
  expect(host.listeners.size).toBe(0)
})
