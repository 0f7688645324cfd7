import { execa } from 'execa'
import { expect, test } from 'vitest'
import { builtInFunctions } from '../../../src/core/completion/functions'
import { completionQueries } from '../../../src/core/completion/queries'
import { readPlan } from '../../../src/core/plan/read'
import { modelOf } from '../../support/model'
import { planJson, scratchFolder, terraform } from '../../support/terraform'

const typeOf = (type) => (Array.isArray(type) ? `${type[0]}(${typeOf(type[1])})` : type === 'dynamic' ? 'any' : type)

test('every function that Terraform lists has its parameters and result', async () => {
  const { stdout } = await execa('terraform', ['metadata', 'functions', '-json'])
  const listed = Object.entries(JSON.parse(stdout).function_signatures).filter(([name]) => !name.includes('::'))
  const theirs = listed.map(([name, { parameters = [], variadic_parameter: rest, return_type }]) => [
    name,
    {
      parameters: [...parameters, ...(rest ? [rest] : [])].map((each) => ({
        name: each.name,
        type: typeOf(each.type),
        variadic: each === rest,
      })),
      returns: typeOf(return_type),
      description: expect.stringMatching(/\.$/),
    },
  ])
  expect(Object.fromEntries(builtInFunctions('terraform'))).toEqual(Object.fromEntries(theirs))
})

test('without schemas, a plan gives the attributes and keys, but none that is sensitive', async () => {
  const main = 'resource "terraform_data" "a" {\n  input = { open = { key = 1 }, closed = sensitive({ hidden = 1 }) }\n}\n'
  const dir = scratchFolder({ 'main.tf': main })
  await terraform(dir, 'init')
  const plan = readPlan(await planJson(dir), 'terraform')
  const labelsAfter = (path: string) => {
    const line = `output "o" { value = terraform_data.a${path}.`
    const model = modelOf({ 'main.tf': main + line })
    model.learn(plan)
    const { completions } = completionQueries({ model, facts: { plan, kept: new Set(), isStale: true }, schemas: undefined })
    return completions({ filename: 'main.tf', line: 4, column: line.length + 1 })?.items.map(({ label }) => label)
  }
  expect(labelsAfter('')).toEqual(['id', 'input', 'output', 'triggers_replace'])
  expect(labelsAfter('.input.open')).toEqual(['key'])
  expect(labelsAfter('.input.closed')).toBeUndefined()
})
