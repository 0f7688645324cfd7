import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { visit, type Body } from '../../../src/core/hcl/ast'
import { parse } from '../../../src/core/hcl/parse'
import type { Span } from '../../../src/core/hcl/source'
import { budget } from '../../support/fuzz/budget'
import { jsonText, nativeText } from '../../support/fuzz/texts'
import { modelOf } from '../../support/model'

function spansIn({ attributes, blocks }: Body): Span[] {
  const spans: Span[] = blocks.flatMap((block) => [block, block.header, ...spansIn(block.body)])
  for (const attribute of attributes) {
    spans.push(attribute, attribute.nameSpan)
    visit(attribute.expression, (node) => spans.push(node))
  }
  return spans
}

const SYNTAXES = [
  ['tf', nativeText],
  ['tf.json', jsonText],
] as const

test.each(SYNTAXES)('any .%s text parses, to ranges within it', async (extension, texts) => {
  const property = fc.property(texts, (text) => {
    const { file, body, diagnostics } = parse(`main.${extension}`, text)
    const outside = spansIn(body).filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))
    expect(outside).toEqual([])
    const lines = text.split('\n')
    for (const { start, end } of diagnostics.map(({ range }) => range!)) {
      expect(file.offsetAt(start)).toBeLessThanOrEqual(file.offsetAt(end))
      for (const { line, column } of [start, end]) expect(column).toBeLessThanOrEqual(Array.from(lines[line - 1]!).length + 1)
    }
  })
  await fc.assert(property, budget(2000))
})

test.each(SYNTAXES)('any .%s text can be analysed', async (extension, texts) => {
  const property = fc.property(texts, texts, texts, (root, child, variables) => {
    const files = {
      'call.tf': 'module "child" {\n  source = "./child"\n}\n',
      [`main.${extension}`]: root,
      [`child/main.${extension}`]: child,
      [`terraform.${extension.replace('tf', 'tfvars')}`]: variables,
    }
    const model = modelOf(files)
    expect(() => [model.overview(), findingsOf(model), model.maskedSources()]).not.toThrow()
  })
  await fc.assert(property, budget(500))
})
