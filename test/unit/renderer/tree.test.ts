import { expect, test } from 'vitest'
import { treeRows } from '../../../src/renderer/sidebar/tree'

test('folders come first, numbers sort by value, and a closed folder hides its files', () => {
  const rows = treeRows(['a.tf', 'envs/10.tf', 'envs/2.tf', 'envs/prod/main.tf'], (folder) => folder === 'envs')
  expect(rows.map(({ depth, path, kind }) => `${depth} ${path} ${kind}`)).toEqual([
    '0 envs open',
    '1 envs/prod closed',
    '1 envs/2.tf file',
    '1 envs/10.tf file',
    '0 a.tf file',
  ])
})
