import { readFileSync } from 'node:fs'
import Ajv from 'ajv/dist/2020'
import { expect, test } from 'vitest'
import { countActions } from '../../../src/core/base/actions'
import { renderReport } from '../../../src/core/report/documents/render'
import { reportOf } from '../../../src/core/report/documents/report'
import { editRowsOf } from '../../../src/core/report/edits'
import { headlineOf } from '../../../src/core/report/headline'
import { planTable } from '../../../src/core/report/plan-table'
import { planText } from '../../../src/core/report/plan-text'
import { selectAddress, selectCause } from '../../../src/core/report/selection'
import { trippedGates } from '../../../src/core/results/gates'
import { modelOf } from '../../support/model'

const PLAIN = new Proxy({}, { get: () => String })
const MARKUP = '<img src=x>|*b*](x) @team \u001b[2J'
const model = modelOf({ 'main.tf': '' })
const at = (line) => ({ filename: 'main.tf', start: { line, column: 1 }, end: { line, column: 2 } })

/** A plan in which the nth cause leads to the nth change, `t.rN`. A story with an `edit` has the edit of that index. */
function planOf(stories, edits = [], baseline?) {
  const changes = stories.map(({ action, edit, riders = [], onBase, reason, cosmetic }, index) => ({
    address: `t.r${index}`,
    block: `t.r${index}`,
    action,
    onBase,
    reason,
    cosmetic,
    knockOn: false,
    uncertain: false,
    roots: [],
    attributes: [],
    chains: [{ cause: index, root: `t.r${index}`, steps: [index] }],
    edits: [edit ?? [], riders].flat(),
  }))
  const touching = (edit) => [...changes.keys()].filter((index) => changes[index].edits.includes(edit))
  return {
    flavour: 'terraform',
    status: 'complete',
    outputs: [],
    moves: [],
    warnings: [],
    fixes: [],
    findings: [],
    diagnostics: [],
    counts: countActions(changes),
    changes,
    baseline,
    steps: stories.map(({ action, diff }, index) => ({
      address: `t.r${index}`,
      summary: `t.r${index} differs`,
      ranges: [at(1)],
      snippets: ['x'],
      action,
      diff,
    })),
    causes: stories.map(({ kind = 'edit', edit, onBase, uncertain = false }, index) => ({
      kind,
      edit,
      onBase,
      uncertain,
      title: `cause ${index}`,
      counts: countActions([changes[index]]),
      changes: [index],
    })),
    edits: edits.map((edit, index) => ({
      kind: 'changed',
      title: `edit ${index}`,
      range: at(index + 10),
      oldLines: [],
      ...edit,
      changes: touching(index),
      counts: countActions(touching(index).map((each) => changes[each])),
    })),
  }
}

const branch = (commit = { hash: '4f2a9c1aaaa', subject: 'Move billing', author: 'Ann', date: '2026-03-01T10:00:00Z' }, diff?) =>
  planOf(
    [
      { action: 'delete', edit: 0, onBase: true },
      { action: 'replace', edit: 1, riders: [2, 3], diff },
      { action: 'update', edit: 2, cosmetic: true },
    ],
    [
      { effect: 'destroys', onBase: true },
      { effect: 'replaces', commit },
      { effect: 'changes' },
      { effect: 'rides' },
      { effect: 'none', note: 'It is overridden.' },
    ],
    { label: 'abc1234', base: 'main' },
  )

test.each([
  [
    branch(),
    '2 edits since main cause 1 replacement and 1 update; 1 more rides along and 1 changes nothing. Already pending on main: 1 deletion',
  ],
  [planOf([{ action: 'update', uncertain: true }]), 'The cause of 1 update is a guess'],
  [planOf([{ action: 'create', kind: 'state' }]), 'The state causes 1 creation'],
  [planOf([{ action: 'replace', kind: 'state', reason: 'tainted' }]), '1 forced change causes 1 replacement'],
  [planOf([], [{ effect: 'none' }], { label: 'abc1234' }), 'No resource changes. 1 edit since abc1234 changes nothing'],
  [{ ...planOf([{ action: 'update' }]), edits: undefined }, '1 edit causes 1 update'],
])('a headline claims what is proven: %#', (plan, headline) => {
  expect(headlineOf(plan)).toBe(headline)
})

test('an edit is not said to replace what it only rides along with', () => {
  expect(editRowsOf(branch()).map(({ effects }) => effects.join('; '))).toEqual([
    'Replaces t.r1',
    'Updates t.r2; Rides along with t.r1; Cosmetic',
    'Rides along with t.r1',
    'Changes nothing',
    'Destroys t.r0',
  ])
})

test('the text names the commit, accounts for each edit, and ends with the base', () => {
  expect(planText(branch(), undefined, PLAIN)).toMatch(
    /main\.tf:11, 4f2a9c1 "Move billing", Ann, 2026-03-01.*t\.r2 differs \(cosmetic\).*ride along.*edit 3.*change nothing.*edit 4.*overridden.*Already pending on main.*t\.r0/s,
  )
  expect(planTable(branch(), undefined, PLAIN)).toMatch(/t\.r0.*already pending on main.*\n.*main\.tf:11, 4f2a9c1.*\n.*cosmetic/)
})

test('what was pending on the base trips only its own gate', () => {
  expect(trippedGates(['delete', 'replace', 'pending-on-base'], branch(), () => [])).toEqual(['replace', 'pending-on-base'])
  expect(trippedGates(['delete', 'pending-on-base'], planOf([{ action: 'delete' }]), () => [])).toEqual(['delete'])
})

test('narrowing renumbers edits', () => {
  const titlesIn = ({ changes, causes, edits }) => [edits[causes[0].edit].title, changes[0].edits.map((index) => edits[index].title)]
  expect(titlesIn(selectAddress(branch(), model.graph, 't.r1'))).toEqual(['edit 1', ['edit 1', 'edit 2', 'edit 3']])
  expect(titlesIn(selectCause(branch(), 1))).toEqual(['edit 1', ['edit 1', 'edit 3']])
  expect(selectAddress(branch(), model.graph, 't.r2').edits).toMatchObject([
    { title: 'edit 2', changes: [0], counts: { replace: 0, update: 1 } },
  ])
})

test('commits and diffs stay text in every format', () => {
  const diff = {
    format: 'text',
    lines: [
      { kind: 'same', text: '````' },
      { kind: 'added', text: MARKUP },
    ],
  }
  const plan = branch({ hash: 'a'.repeat(40), subject: MARKUP, author: MARKUP, date: '2026-03-01T10:00:00Z' }, diff)
  const [html, markdown, json, sarif] = ['html', 'md', 'json', 'sarif'].map((format) => renderReport(reportOf(model, plan, {}), format))
  expect([html, markdown, planText(plan, undefined, PLAIN)].join()).not.toContain('\u001b')
  expect(html).not.toContain('<img')
  expect(markdown.replace(/`{5}diff.*?`{5}/s, '')).not.toMatch(/<img|\|\*b|\]\(|@team/)
  const validate = new Ajv().compile(JSON.parse(readFileSync('resources/report.schema.json', 'utf8')))
  expect(validate(JSON.parse(json)), JSON.stringify(validate.errors)).toBe(true)
  expect(JSON.parse(json).plan.changes[1].edits[0]).toMatchObject({ id: 2, commit: { subject: MARKUP } })
  expect(JSON.parse(sarif).runs[0].results).toMatchObject([
    { ruleId: 'planned-delete', level: 'note' },
    { ruleId: 'planned-replace', level: 'warning', relatedLocations: [{ physicalLocation: { region: { startLine: 11 } } }] },
    { ruleId: 'edit-changes-nothing' },
  ])
})
