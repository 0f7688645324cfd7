import { expect, test } from 'vitest'
import { childOf, sameJson } from '../../../src/core/base/json'
import { parseNumber } from '../../../src/core/base/numbers'
import { parseJson } from '../../../src/core/base/parse-json'
import { jsonencode } from '../../../src/core/eval/functions/encoding'
import { valueDiff } from '../../../src/core/explain/value-diff'
import { evaluatorFor, shown } from '../../support/evaluation'
import { modelOf } from '../../support/model'

const ACCOUNT = '104729384756102938921'

test.each([ACCOUNT, `-${ACCOUNT}`, '9007199254740993', '0.10000000000000000001', `0.${'3'.repeat(60)}`, `1${'0'.repeat(400)}`])(
  'JSON keeps every digit of %s, wherever it falls',
  (numeral) => {
    for (let offset = 0; offset < 17; offset++) {
      const text = `{"__proto__":"${'x'.repeat(offset)}","a":[${numeral}]}`
      expect(jsonencode(parseJson(text))).toBe(text)
    }
  },
)

test('the strings and ordinary numbers beside a wide one stay as they are', () => {
  const others = String.raw`"${ACCOUNT}", "\\", "\":${ACCOUNT},", 1e100, 2E+100, -0.5, 0.30000000000000004, 1700000000000000, true`
  expect(parseJson(`[${others}, ${ACCOUNT}]`)).toEqual([...JSON.parse(`[${others}]`), parseNumber(ACCOUNT)])
})

test('a wide number is a scalar, equal only to the same number', () => {
  const account = parseJson(ACCOUNT)
  expect(childOf(account, 'name')).toBeUndefined()
  expect([`${ACCOUNT}.0`, `"${ACCOUNT}"`, '104729384756102938922'].map((text) => sameJson(account, parseJson(text)))).toEqual([
    true,
    false,
    false,
  ])
})

test('a diff shows a wide number as a number', () => {
  const diff = valueDiff(parseJson('{"id":1}'), parseJson(`{"id":${ACCOUNT}}`), modelOf({ 'main.tf': '' }).secrets)
  expect(JSON.stringify(diff)).toContain(`: ${ACCOUNT}`)
})

test('a number in JSON syntax keeps its digits', () => {
  const ask = evaluatorFor({ 'main.tf.json': `{ "locals": { "account": ${ACCOUNT} } }` })
  expect(shown(ask('tostring(local.account + 1)'))).toBe('104729384756102938922')
})
