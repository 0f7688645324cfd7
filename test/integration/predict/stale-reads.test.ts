import path from 'node:path'
import { expect, test } from 'vitest'
import { whyform } from '../../support/cli'
import { resource } from '../../support/explain'
import { plannedIn } from '../../support/prediction'
import { commitAll, newRepository } from '../../support/repository'
import { apply, planJson, scratchFolder, writeFiles } from '../../support/terraform'

const reads = (name: string) =>
  `data "local_file" "${name}" {\nfilename = "${name}.txt"\n}\n${resource(name, `input = data.local_file.${name}.content`)}`
const zips = (name: string) =>
  `data "archive_file" "${name}" {\ntype = "zip"\nsource_dir = "${name}"\noutput_path = "${name}.zip"\n}\n` +
  resource(name, `input = data.archive_file.${name}.output_md5`)

test('a data source is read anew when the files that it reads have changed', async () => {
  const dir = scratchFolder({
    '.gitignore': '*.tfstate*\n*.zip\n.terraform\n',
    'main.tf': reads('edited') + reads('kept') + zips('grown') + zips('same'),
    'edited.txt': 'a',
    'kept.txt': 'a\r\n',
    'grown/a.py': 'a',
    'same/lib/a.py': 'a',
  })
  await apply(dir)
  await newRepository(dir)
  await commitAll(dir, 'Start')
  const earlier = path.join(scratchFolder({ 'plan.json': await planJson(dir) }), 'plan.json')
  writeFiles(dir, { 'edited.txt': 'b', 'grown/lib/b.py': 'b' })
  const { stdout } = await whyform(['predict', '-C', dir, '--plan', earlier, '--json'])
  const possible = JSON.parse(stdout).changes.flatMap(({ action, address, certain }) =>
    action === 'read' || certain ? [] : `${action} ${address}`,
  )
  expect(possible.toSorted()).toEqual(['update terraform_data.edited', 'update terraform_data.grown'])
  expect(plannedIn(await planJson(dir))).toEqual(possible.toSorted())
  expect(stdout).toContain('reads from disk may have changed')
})
