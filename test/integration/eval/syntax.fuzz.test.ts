import { parse as hcl2json } from '@cdktf/hcl2json'
import { execa } from 'execa'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from '../../../src/core/hcl/parse'
import { findBinary } from '../../../src/main/terraform/binary'
import { budget, shortest } from '../../support/fuzz/budget'
import { nativeText } from '../../support/fuzz/texts'
import { scratchFolder } from '../../support/terraform'

const isValid = (text: string) => parse('main.tf', text).diagnostics.length === 0

async function validToTerraform(texts: string[]) {
  const cwd = scratchFolder(Object.fromEntries(texts.map((text, index) => [`${index}.tf`, text])))
  const { path } = await findBinary(cwd, process.env)
  const { stderr } = await execa(path, ['fmt', '-no-color', '-write=false'], { cwd, reject: false, env: { CHECKPOINT_DISABLE: '1' } })
  const refused = new Set(Array.from(stderr.matchAll(/^ {2}on (\d+)\.tf line/gm), ([, index]) => Number(index)))
  return texts.map((_, index) => !refused.has(index))
}

test('the parser accepts what hcl2json accepts, unless terraform fmt says otherwise', async () => {
  const disputed: string[] = []
  for (const text of new Set(await fc.sample(nativeText, budget(1000)))) {
    const converts = await hcl2json('main.tf', text).then(
      () => true,
      () => false,
    )
    // After parsing, hcl2json fails on `!1` and on blocks of one type with different numbers of labels. So Terraform settles a dispute.
    if (converts !== isValid(text)) disputed.push(text)
  }
  const verdicts = await validToTerraform(disputed)
  const wrong = disputed.filter((text, index) => verdicts[index] !== isValid(text))
  expect(shortest(wrong.map((text) => `${JSON.stringify(text)} is ${isValid(text) ? 'invalid' : 'valid'}`))).toEqual([])
})
