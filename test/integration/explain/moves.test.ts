import { expect, test } from 'vitest'
import { editedFolder, explain, resource } from '../../support/explain'
import { terraform } from '../../support/terraform'

const moved = (from: string, to: string) => `«|moved {\nfrom = terraform_data.${from}\nto = terraform_data.${to}\n}\n»`

async function explained(dir: string) {
  const { result, changes } = await explain(dir)
  const short = (title = '') => title.replaceAll('terraform_data.', '')
  const titles = (edits: number[]) => edits.map((place) => short(result.edits?.[place]?.title))
  return {
    edits: Object.fromEntries(Object.entries(changes).map(([address, { edits }]) => [address, titles(edits)])),
    notes: Object.fromEntries((result.edits ?? []).map(({ title, note }) => [short(title), note])),
  }
}

test('a move to the wrong key causes a deletion, and one from the wrong name moves nothing', async () => {
  const { edits, notes } = await explained(
    await editedFolder(
      resource('a', '«count = 2|for_each = toset(["x", "y"])»') +
        moved('a[0]', 'a["x"]') +
        moved('a[1]', 'a["z"]') +
        resource('«old|new»') +
        moved('odl', 'new'),
    ),
  )
  expect(edits['a["z"]']).toContain('A moved block for a["z"] is added')
  expect(notes).toMatchObject({
    'A moved block for a["x"] is added': 'It changes only the state.',
    'A moved block for new is added': 'It moves no object in the state.',
  })
})

test('a rename whose objects are moved is no cause of what changes in the block', async () => {
  const { edits } = await explained(
    await editedFolder(
      resource('«a|c»', 'input = «1|2»') +
        moved('a', 'b') +
        moved('b', 'c') +
        resource('«few|fewer»', 'count = «3|2»') +
        moved('few', 'fewer') +
        resource('«some|more»', 'count = «1|2»', 'input = "more"') +
        moved('some', 'more'),
    ),
  )
  expect(edits).toEqual({
    c: ['c.input changes from 1 to 2'],
    'fewer[2]': ['fewer.count changes from 3 to 2'],
    'more[1]': ['more.count changes from 1 to 2'],
  })
})

test('a module instance that is moved to a new name and key changes because of the key', async () => {
  const move = (from: string, to: string) => `«|moved {\nfrom = module.a["${from}"]\nto = module.b["${to}"]\n}\n»`
  const dir = await editedFolder({
    'main.tf': `module "«a|b»" {\nsource = "./m"\nfor_each = toset(["p", "«q|r»"])\nname = each.key\n}\n${move('p', 'p')}${move('q', 'r')}`,
    'm/main.tf': 'variable "name" {}\n' + resource('x', 'input = var.name'),
  })
  await terraform(dir, 'get')
  expect((await explained(dir)).edits).toEqual({ 'module.b["r"].x': ['module.b.for_each[1] changes from "q" to "r"'] })
})

test('blocks that are gathered into one are not each compared with it', async () => {
  const gathered = resource('all', 'for_each = { a = "a", b = "B" }', 'input = each.value')
  const { edits } = await explained(
    await editedFolder(
      `«${resource('a', 'input = "a"') + resource('b', 'input = "b"')}|${gathered}»` + moved('a', 'all["a"]') + moved('b', 'all["b"]'),
    ),
  )
  expect(edits).toEqual({ 'all["b"]': ['all is added'] })
})
