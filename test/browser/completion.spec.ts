import { execa } from 'execa'
import { expect, test } from '../support/browser'

const MAIN = `resource "random_pet" "name" {}

variable "env" {}
variable "env_name" {}
`

test('a resource and a reference are written by completion, and Enter leaves finished text alone', async ({ workbench }) => {
  const page = await workbench.open({ 'main.tf': MAIN })
  await execa('terraform', ['init'], { cwd: workbench.folder })
  await workbench.trust()
  const { keyboard } = page
  const focused = page.locator('.suggest-widget.visible .monaco-list-row.focused')
  const offered = (label: string) => expect(focused.locator('.label-name')).toHaveText(label)
  const complete = async (typed: string, label: string, key = 'Enter') => {
    await keyboard.type(typed)
    await offered(label)
    await keyboard.press(key)
  }

  await workbench.append('')
  await complete('reso', 'resource')
  await keyboard.type('random_int')
  // The schema is read in the background.
  await expect(async () => {
    await keyboard.press('Escape')
    await keyboard.press('Control+Space')
    await expect(focused).toContainText('random_integer', { timeout: 500 })
  }).toPass()
  await keyboard.press('Enter')
  await keyboard.type('port')
  await keyboard.press('Tab')
  await complete('leng', 'length')
  await expect(page.locator('.parameter-hints-widget.visible')).toContainText('length(value any) number')
  await complete('random_pet.n', 'name', 'Tab')
  await complete('.pre', 'prefix')
  await keyboard.press('ControlOrMeta+End')

  await keyboard.insertText('\nlocals {\n  a = \n}')
  await keyboard.press('ArrowUp')
  await keyboard.press('End')
  await complete('random_pet.name.id', 'id')
  await complete('b = var.env', 'env')
  // Faster than any answer, while the list for `var.e` is still on show.
  await keyboard.type('c = var.e')
  await offered('env')
  await keyboard.type('nv\nd = true\ne = var.env')
  await offered('env')
  await keyboard.press('ArrowDown')
  await keyboard.press('Enter')
  await keyboard.press('ControlOrMeta+s')

  await expect
    .poll(async () =>
      (await workbench.read('main.tf'))
        .slice(MAIN.length)
        .replaceAll(/^ +| +$/gm, '')
        .split('\n'),
    )
    .toEqual([
      'resource "random_integer" "port" {',
      'max = length(random_pet.name.prefix)',
      'min =',
      '}',
      'locals {',
      'a = random_pet.name.id',
      'b = var.env',
      'c = var.env',
      'd = true',
      'e = var.env_name',
      '}',
    ])
})
