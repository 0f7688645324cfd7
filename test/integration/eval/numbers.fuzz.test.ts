import { execa } from 'execa'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findBinary } from '../../../src/main/terraform/binary'
import { evaluatorFor, shown } from '../../support/evaluation'
import { budget, shortest } from '../../support/fuzz/budget'
import { grammar } from '../../support/fuzz/grammar'
import { scratchFolder } from '../../support/terraform'

const forms = (text: string) => text.trim().split(/ ; |\n\s*/)

/** `N` is a number, `C` a count, which has less precision, and `S` a string that shows numbers. */
const expression = grammar(
  {
    N: forms(`
      0 ; 1 ; 2 ; 3 ; 7 ; (-1) ; 0.1 ; 0.2 ; 0.075 ; 1.1 ; 2.5 ; (-0.5) ; 999999.5 ; 1e21 ; 1.5e-7 ; 1e200 ; "1.50" ; "1p4" ; "-Inf"
      9007199254740993 ; 104729384756102938921 ; 104729384756102938922 ; 0.12345678901234567890123 ; ${'7'.repeat(160)} ; ‹C› ; ‹C› ; ‹C›`),
    C: forms(
      'length("abc") ; length([1]) ; index([1], 1) ; parseint("28", 10) ; parseint("-Zz9Zz9Zz9Zz9Zz9", 62) ; range(8)[7] ; pow(2, 64)',
    ),
    I: forms('0 ; 2 ; 3 ; 17 ; (-2) ; 0.5'),
    S: forms('""'),
    flags: ['', '', '+', ' ', '#', '0', '-', '+0', '#0'],
    width: ['', '', '12'],
    places: ['', '', '.0', '.2', '.25'],
    letter: Array.from('vsdxXobeEffgG'),
  },
  {
    N: forms(`
      (‹N› + ‹N›) ; (‹N› - ‹N›) ; (‹N› * ‹N›) ; (‹N› / ‹N›) ; (‹C› / ‹C›) ; (‹N› % ‹N›) ; (-‹N›) ; tonumber(tostring(‹N›)) ; abs(‹N›)
      floor(‹N›) ; ceil(‹N›) ; min(‹N›, ‹N›) ; max(‹N›, ‹N›) ; sum([‹N›, ‹N›, ‹N›]) ; pow(‹N›, ‹I›) ; log(‹N›, ‹N›) ; signum(‹N›)`),
    S: forms(`
      tostring(‹N›) ; tostring(‹N›) ; format("%‹flags›‹width›‹places›‹letter›", ‹N›) ; format("%‹flags›‹width›‹places›‹letter›", ‹N›)
      jsonencode([‹N› == ‹N›, ‹N› <= ‹N›, ‹N› > ‹N›]) ; jsonencode(toset([‹N› + 0, ‹N› + 0, ‹N› + 0])) ; jsonencode(toset([[‹N› + 0], [‹N› + 0]]))
      jsonencode(range(‹I›, 3, ‹N›)) ; element(["a", "b", "c"], ‹N›)`),
  },
)

const BATCH = 1000
const FAMILIAR = [
  '1 / 3',
  '0.1 + 0.2',
  '0.1 + 0.2 == 0.3',
  '1.1 * 1.1',
  '104729384756102938921 + 1',
  '104729384756102938921 == 104729384756102938922',
  'length([1]) / length([1, 2, 3])',
  '[for index, _ in [1, 2] : index / length("abc")][1]',
  'format("%d", pow(2, 64))',
  'ceil(log(1000, 10))',
]

test('numbers have the digits that terraform console gives them', async () => {
  const random = new Set(await fc.sample(fc.oneof(expression('S', 2), expression('S', 3)), budget(BATCH)))
  const expressions = [...FAMILIAR.map((each) => `tostring(${each})`), ...random]
  const ask = evaluatorFor({ 'main.tf': '' })
  const wrong: string[] = []
  const unanswered: string[] = []
  for (let start = 0; start < expressions.length; start += BATCH) {
    const batch = expressions.slice(start, start + BATCH)
    const cwd = scratchFolder({ 'main.tf': `locals {\nall = [\n${batch.map((each) => `try(${each}, "(error)"),\n`).join('')}]\n}\n` })
    const input = 'base64encode(jsonencode(local.all))'
    const { stdout } = await execa((await findBinary(cwd, process.env)).path, ['console'], { cwd, input, env: { CHECKPOINT_DISABLE: '1' } })
    const real = JSON.parse(Buffer.from(JSON.parse(stdout), 'base64').toString())
    for (const [index, text] of batch.entries()) {
      const ours = shown(ask(text))
      if (ours === '(opaque)' && start + index >= FAMILIAR.length) unanswered.push(text)
      else if (ours !== real[index]) wrong.push(`${text} is ${real[index]}, not ${String(ours)}`)
    }
  }
  expect(shortest(wrong)).toEqual([])
  expect(unanswered.length / expressions.length).toBeLessThan(0.03)
})
