import { expect, test } from 'vitest'
import { SourceFile } from '../../../src/core/hcl/source'
import { marksIn } from '../../../src/core/predict/marks'
import { isPlannedCause } from '../../../src/core/results/prediction'

const change = (name: string, action: string, foreseen?) => ({ address: `aws_vpc.${name}`, block: `aws_vpc.${name}`, action, foreseen })

test('a mark does not count spared changes among those that would happen', () => {
  const file = new SourceFile('main.tf', 'a = 1\n')
  const fresh = ['create', 'update', 'read'].map((action) => change(action, action, { certain: true }))
  const share = { edit: { gap: { file, start: 0, end: 1 } }, fresh, altered: [], spared: [change('a', 'replace'), change('b', 'replace')] }
  expect(marksIn([share], 'main.tf', file.text)[0].label).toMatch(/, and 1 more, spares 2 planned changes$/)
})

test('a cause that changes only outputs is planned when they are', () => {
  const causes = [{ changes: [] }, { changes: [] }]
  const outputs = [true, undefined].map((isPlanned, cause) => ({ chains: [{ cause }], foreseen: { certain: true, isPlanned } }))
  expect(causes.map((cause) => isPlannedCause({ causes, changes: [], outputs }, cause))).toEqual([true, false])
})
