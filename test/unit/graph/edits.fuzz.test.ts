import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { ParseCache } from '../../../src/core/config/parse-cache'
import type { Edge, Graph } from '../../../src/core/graph/types'
import { RootModel } from '../../../src/core/model/root-model'
import { budget } from '../../support/fuzz/budget'
import { memorySource } from '../../support/model'

const FILES = ['main.tf', 'more.tf', 'override.tf', 'a/main.tf', 'a/more.tf', 'a/a/main.tf', 'b/main.tf']

const name = fc.constantFrom('a', 'b')
const reference = fc
  .tuple(name, name)
  .chain(([x, y]) => fc.constantFrom(`var.${x}`, `local.${x}`, `t_r.${x}.id`, `module.${x}`, `module.${x}.${y}`, 'provider::t::f()'))
const block = fc
  .tuple(name, name, reference)
  .chain(([x, y, used]) =>
    fc.constantFrom(
      `variable "${x}" {}`,
      `variable "${x}" {\nvalidation { condition = ${used} }\n}`,
      `output "${x}" { value = ${used} }`,
      `locals { ${x} = ${used} }`,
      `resource "t_r" "${x}" { input = ${used} }`,
      `resource "t_r" "${x}" {\nprovider = t.${y}\ndepends_on = [${used}]\n}`,
      `provider "t" {\nalias = "${x}"\nregion = ${used}\n}`,
      `import {\nto = t_r.${x}\nid = ${used}\n}`,
      `module "${x}" {\nsource = "./${x}"\n${y} = ${used}\n}`,
      `module "${x}" {\nsource = "./${y}"\nproviders = { t = t.${y} }\ncount = ${used}\n}`,
    ),
  )
const text = fc.array(block, { minLength: 1, maxLength: 8 }).map((blocks) => blocks.join('\n'))
const edit = fc.record({
  file: fc.constantFrom(...FILES),
  text: fc.option(text, { nil: undefined }),
  flavour: fc.constantFrom('terraform', 'terraform', 'terraform', 'tofu'),
})

function spell({ nodes, edges, unresolved }: Graph) {
  const edgeOf = ({ from, to, kind, origins }: Edge) =>
    [from.index, to.index, kind, ...origins.map(({ span, role }) => `${span.file.text.length} ${span.start} ${role}`)].join(' ')
  return JSON.stringify([
    nodes.map(({ address, declaration, dependencies, dependents }) => [
      address,
      declaration?.span.start,
      dependencies.length,
      dependents.length,
    ]),
    edges.map(edgeOf),
    unresolved.map(({ from, target, span }) => [from.index, target, span.start]),
  ])
}

test('a graph after any edits equals one built afresh, and leaves the earlier graphs as they were', async () => {
  await fc.assert(
    fc.property(fc.tuple(...FILES.map(() => text)), fc.array(edit, { minLength: 6, maxLength: 10 }), (texts, edits) => {
      let files: Record<string, string> = Object.fromEntries(FILES.map((file, index) => [file, texts[index]]))
      const cache = new ParseCache()
      const versions = edits.map(({ file, text: edited, flavour }) => {
        files = { ...files, [file]: edited ?? '' }
        if (edited === undefined) delete files[file]
        const { graph } = new RootModel(memorySource(files), { root: '.', flavour }, cache)
        return { graph, fresh: new RootModel(memorySource(files), { root: '.', flavour }).graph }
      })
      for (const { graph, fresh } of versions) expect(spell(graph)).toBe(spell(fresh))
    }),
    budget(60),
  )
})
