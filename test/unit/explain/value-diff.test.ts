import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { showPair, showTransition } from '../../../src/core/explain/show'
import { isCosmetic, textBehind, valueDiff } from '../../../src/core/explain/value-diff'
import { Secrets } from '../../../src/core/secrets/secrets'
import { evaluatorFor } from '../../support/evaluation'

const SIGNS = { same: ' ', removed: '-', added: '+', gap: '…' }
const base64 = (text) => Buffer.from(text).toString('base64')
const numbered = (count, word = 'line') => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('')

function secretsOf(...texts) {
  const secrets = new Secrets(() => 'configuration')
  for (const text of texts) secrets.addText(text)
  return secrets
}

function drawn(before, after) {
  const { lines, note } = valueDiff(before, after, secretsOf())
  return [...lines.map(({ kind, text }) => SIGNS[kind] + text), ...(note ? [note] : [])]
}

test('a script shows the edited line among its neighbours', () => {
  expect(drawn(numbered(20), numbered(20).replace('line 9', 'nine'))).toEqual([
    '…7 unchanged lines',
    ' line 7',
    ' line 8',
    '-line 9',
    '+nine',
    ' line 10',
    ' line 11',
    '…8 unchanged lines',
  ])
})

test('JSON is compared by structure, and says where the difference lies', () => {
  const policy = (actions) => ({ Version: 1, Statement: [{ Effect: 'Allow', Action: ['a', 'b', 'c', 'd', ...actions] }] })
  expect(drawn(JSON.stringify(policy([])), JSON.stringify(policy(['e']), null, 4))).toEqual([
    ' {',
    '   "Statement": [',
    '     {',
    '       "Action": [',
    '…2 unchanged lines',
    '         "c"',
    '         "d"',
    '+        "e"',
    '       ]',
    '       "Effect": "Allow"',
    '…4 unchanged lines',
  ])
  expect(drawn('{"a":1,"b":"<"}', '{ "b": "\\u003c", "a": 1 }')).toEqual(['the same JSON in another form'])
  expect(drawn('[123456789012345678901]', '[123456789012345678902]')).toContain('+  123456789012345678902')
  expect(drawn('{"run":"a\\nb"}', '{"run":"a\\nc"}')).toContain('+    c')
})

test.each([
  ['a\nb\n', 'a\r\nb\r\n', ['line ends change from LF to CRLF']],
  ['a\nb\n', 'a\r\nc\r\n', [' a', '-b', '+c', 'line ends change from LF to CRLF']],
  ['a\nb\n', 'a\r\nb\n', ['-a', '+a␍', ' b']],
  ['a', 'a\n', ['the final line end is added']],
  ['  a\nb', '\ta \nb', ['-··a', '+→a·', ' b']],
  ['a\nb', '\ufeffa\nb', ['-a', '+<U+FEFF>a', ' b']],
])('what cannot be seen is drawn or told: %j to %j', (before, after, lines) => {
  expect(drawn(before, after)).toEqual(lines)
  expect(isCosmetic(before, after)).toBe(!after.includes('c'))
})

test('base64 is decoded, gzipped or not', () => {
  for (const encode of [base64, (text) => gzipSync(text).toString('base64')])
    expect(drawn(encode('#!/bin/sh\necho 1\n'), encode('#!/bin/sh\necho 2\n'))).toEqual([
      ' #!/bin/sh',
      '-echo 1',
      '+echo 2',
      'decoded from base64',
    ])
})

test('a diff is bounded, and still shows both sides', () => {
  const rewritten = drawn(numbered(5000), numbered(5000, 'other'))
  expect(rewritten).toHaveLength(26)
  expect(rewritten).toContain('+other 0')
  const scattered = drawn(numbered(400), numbered(400).replaceAll('5\n', 'five\n'))
  expect(scattered.length).toBeLessThan(50)
  expect(scattered.at(-1)).toMatch(/\d+ more changed lines/)
  expect(drawn(`${'x'.repeat(900)}1`, `${'x'.repeat(900)}2`)).toEqual([`-…${'x'.repeat(30)}1`, `+…${'x'.repeat(30)}2`])
})

test('a value that holds a secret in any form has no diff', () => {
  for (const encode of [String, base64, (text) => JSON.stringify({ text }).replace('can', '\\u0063an'), (text) => ({ text })])
    expect(valueDiff(encode('token\nunknown-old'), encode('token\ncanary-new'), secretsOf('canary-new'))).toBeUndefined()
  expect(showPair('a\nb', 'a\nc', true, secretsOf()).diff).toBeUndefined()
})

test.each([
  ['1', '2', 'changes from "1" to "2"'],
  ['a\nb', 'a\nc', 'changes'],
  ['{"a":1}', '{"a":2}', 'changes'],
  [null, 'a\nb', 'is added'],
])('a sentence quotes only what it can show: %j to %j', (before, after, sentence) => {
  expect(showTransition(showPair(before, after, false, secretsOf()))).toBe(sentence)
})

test.each([
  [{ policy: '{"a":1,"b":[2]}' }, { policy: '{ "b": [2],\n"a": 1 }' }, true],
  [base64('echo one\necho two\n'), base64('echo one\r\necho two\r\n'), true],
  ['[1,2]', '[2,1]', false],
  ['[123456789012345678901]', '[123456789012345678902]', false],
  ['{"a":"1"}', '{"a":1}', false],
  ['web server', 'webserver', false],
  ['same', 'same', false],
  [['a'], ['a ', 'b'], false],
])('%j to %j is cosmetic: %s', (before, after, expected) => {
  expect(isCosmetic(before, after)).toBe(expected)
})

test.each([
  ['sha256("one")', 'one'],
  ['{ hash = md5(base64encode("one")) }.hash', 'one'],
  ['filesha1("run.sh")', 'echo 1\n'],
  ['upper(md5("one"))', undefined],
  ['nonsensitive(sha256(sensitive("one")))', undefined],
])('the text behind %s is %j', (expression, text) => {
  expect(textBehind(evaluatorFor({ 'main.tf': '', 'run.sh': 'echo 1\n' })(expression))).toBe(text)
})
