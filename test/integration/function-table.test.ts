import { execa } from 'execa'
import { expect, test } from 'vitest'
import { builtInFunctions } from '../../src/core/completion/functions'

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
