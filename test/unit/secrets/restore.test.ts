import { expect, test } from 'vitest'
import { restoreMasked } from '../../../src/core/secrets/restore'

/** A `#` stands for a mask. */
const restore = (stored: string, today: string, masked = today): string | undefined =>
  restoreMasked(stored.replaceAll('#', '(sensitive)'), today, masked.replaceAll('#', '(sensitive)'))

test('a masked line reads as today’s, however today’s is masked or aligned, and the others as they were', () => {
  expect(restore('a = #\nb = 1\n', 'a = "x"\nb = 2\n', 'a = #\nb = 2\n')).toBe('a = "x"\nb = 1\n')
  expect(restore('a = #\nb = 1\n', 'a   = "x"\nb   = 1\nccc = 2\n')).toBe('a   = "x"\nb = 1\n')
  expect(restore('a = <<E\n#\n\nE\nb = 1', 'a = <<E\nx\ny\nE\nb = 2', 'a = <<E\n#\n\nE\nb = 2')).toBe('a = <<E\nx\ny\nE\nb = 1')
})

test.each([
  ['was removed', 'a = #\nb = 1', 'b = 1', undefined],
  ['was edited around its mask', 'a = [#, 1]', 'a = ["x", 2]', 'a = [#, 2]'],
  ['could be either of two', 'a = [\n#,\n]', 'a = [\n"x",\n"y",\n]', 'a = [\n#,\n#,\n]'],
  ['has grown by a line', 'a = <<E\n#\nE', 'a = <<E\nx\ny\nE', 'a = <<E\n#\n\nE'],
  ['has shrunk by a line', 'a = <<E\n#\n\nE', 'a = <<E\nx\nE', 'a = <<E\n#\nE'],
  ['now opens a longer value', 'a = #\nb = 1', 'a = [\n1,\n]\nb = 1', undefined],
])('nothing is made of a file whose masked line %s', (_name, stored, today, masked) => {
  expect(restore(stored, today, masked)).toBeUndefined()
})
