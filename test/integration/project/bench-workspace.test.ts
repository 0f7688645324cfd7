import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { generateWorkspace, writeFiles } from '../../../bench/workspace'

test('the benchmark workspace is repeatable, of the stated size, and applies', async () => {
  const workspace = generateWorkspace(1, 120)
  const text = [...workspace.files.values()].join('\n')
  expect(generateWorkspace(1, 120)).toEqual(workspace)
  expect(generateWorkspace(2, 120)).not.toEqual(workspace)
  expect(text.match(/^(resource|data) /gm)).toHaveLength(120)
  expect(workspace.literals.map((literal) => literal.text).sort()).toEqual(text.match(/"edit-\d+"/g)?.sort())

  const cwd = mkdtempSync(path.join(tmpdir(), 'whyform-bench-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  writeFiles(workspace.files, cwd)
  await execa('terraform', ['init', '-input=false'], { cwd })
  const { stdout } = await execa('terraform', ['apply', '-auto-approve', '-no-color'], { cwd })
  expect(stdout).toMatch(/module\.\w+\S*\.terraform_data.*Creation complete/)
})
