import { expect, test, vi } from 'vitest'
import { createStore } from 'zustand'
import { countActions } from '../../../src/core/base/actions'
import { causeIdsOf } from '../../../src/core/results/identity'
import { familiarFrom } from '../../../src/renderer/causes/familiar'
import { nameOf } from '../../../src/renderer/graph/following'
import { GraphChoices } from '../../../src/renderer/graph/store'
import { Selection } from '../../../src/renderer/state/selection'

vi.mock('../../../src/renderer/backend/socket', async () => {
  ;(await import('../../support/storage')).stubBrowserStorage()
  return { connectSocket: () => ({ on: () => undefined }) }
})

/** One cause for each action. In a prediction, the last plan holds the replacement. */
function resultOf(actions, isPredicted = false) {
  const changes = actions.map((action) => ({ block: action, action, foreseen: isPredicted && { isPlanned: action === 'replace' } }))
  return { changes, causes: changes.map((change, at) => ({ kind: 'edit', title: '', counts: countActions([change]), changes: [at] })) }
}

function open(source = 'run') {
  const workspace = createStore(() => ({ plan: { source } }))
  const plans = createStore(() => null)
  const predictions = createStore(() => ({ prediction: null, prefersPlan: false, shown: null }))
  const findings = createStore(() => ({ findings: [] }))
  const graph = new GraphChoices(workspace, plans, predictions, findings, new Selection(), new AbortController().signal)
  const drawn = () => /replace|update|create|overview/.exec(nameOf(graph.store.getState().options.scope))?.[0]
  return { plans, predictions, graph, drawn }
}

function drawnAfter(typed: string, isPredicted: boolean, pick?: (graph: GraphChoices, ids: string[]) => void) {
  const { plans, predictions, graph, drawn } = open()
  plans.setState(resultOf(['replace']), true)
  pick?.(graph, causeIdsOf(plans.getState()))
  const result = resultOf(['replace', typed], true)
  if (isPredicted) predictions.setState({ prediction: { result }, shown: result })
  const whileTyping = drawn()
  plans.setState(resultOf(['replace', typed]), true)
  predictions.setState({ prediction: null, shown: plans.getState() })
  return [whileTyping, drawn()]
}

test.each([
  ['an added block leaves the cause on show', 'create', undefined, 'replace', 'replace'],
  ['an edit that changes something is drawn', 'update', undefined, 'update', 'update'],
  ['a picked cause comes back on saving', 'update', (graph, ids) => graph.showCause(ids[0]), 'update', 'replace'],
  ['a picked overview stays', 'update', (graph) => graph.showOverview(), 'overview', 'overview'],
])('%s, whether or not a prediction comes first', (_, typed, pick, predicted, planned) => {
  expect(drawnAfter(typed, true, pick)).toEqual([predicted, planned])
  expect(drawnAfter(typed, false, pick)[1]).toBe(planned)
})

test('the first run opens on its worst cause, whatever a stored plan showed', () => {
  const { plans, drawn } = open('cache')
  plans.setState(resultOf(['update', 'replace']), true)
  plans.setState(resultOf(['replace', 'update']), true)
  expect(drawn()).toBe('replace')
})

test('a typed edit is drawn, though it alters what a worse cause changes', () => {
  const { plans, predictions, drawn } = open()
  plans.setState(resultOf(['replace']), true)
  const result = resultOf(['replace', 'update'], true)
  result.changes[0].foreseen = { isNoWorse: true }
  result.causes[1].title = 'typed'
  predictions.setState({ prediction: { result }, shown: result, familiar: familiarFrom(plans.getState()) })
  expect(drawn()).toBe('update')
})
