import { randomBytes } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { Page } from '@playwright/test'
import { answerMessages, block, expect, test } from '../support/desktop'
import { launchAgain } from '../support/electron'

/** Plans one instance for each line of the variable, named after it. */
const PER_LINE = 'variable "names" {}\nresource "terraform_data" "each" { for_each = toset(split("\\n", var.names)) }\n'

async function expectPlanned(page: Page, names: string[]) {
  await expect(page.locator('[data-plan="run"]')).toContainText(`+${names.length}`)
  await page.getByRole('tab', { name: 'Terraform output' }).click()
  for (const name of names) await expect(page.getByRole('log')).toContainText(`terraform_data.each["${name}"]`)
}

test('a second launch gets a window of its own, which plans with that launch’s environment', async ({ workbench }) => {
  const first = await workbench.open({ 'main.tf': PER_LINE }, { TF_VAR_names: 'dev', TF_WORKSPACE: 'default' })
  const { app, home, scratch } = workbench
  await mkdir(path.join(scratch, 'prod'))
  await writeFile(path.join(scratch, 'prod/main.tf'), PER_LINE)
  // More than Electron's own message between instances can hold.
  const bulk = Object.fromEntries([1, 2, 3].map((n) => [`BULK_${n}`, randomBytes(10_000).toString('hex')]))
  const env = { ...bulk, TF_VAR_names: 'prod-a\nprod-b' }

  const [second] = await Promise.all([app.waitForEvent('window'), launchAgain(home, ['prod'], env, scratch)])
  await second.getByRole('button', { name: 'Trust this folder' }).click()
  await expectPlanned(second, ['prod-a', 'prod-b'])

  // The same launch again only brings its window forward, so the launch after it makes the third window.
  const said = await answerMessages(workbench, 'OK')
  await launchAgain(home, ['prod'], env, scratch)
  await launchAgain(home, ['missing'], env, scratch)
  await expect.poll(said).toEqual([`There is no folder at ${path.join(scratch, 'missing')}`])
  expect(app.windows()).toHaveLength(3)

  await second.close()
  await workbench.trust()
  await expectPlanned(first, ['dev'])
})

test('a launch from a menu plans with the whole of a multi-line variable from the profile', async ({ workbench }) => {
  test.skip(process.platform === 'win32', 'Windows has no login shell')
  await writeFile(path.join(workbench.scratch, '.bash_profile'), `export PATH='${process.env.PATH}' TF_VAR_names='one\ntwo\nthree'\n`)
  const page = await workbench.open(
    { 'main.tf': PER_LINE },
    { TERM: undefined, SHELL: '/bin/bash', HOME: workbench.scratch, PATH: '/usr/bin:/bin' },
  )
  await workbench.trust()
  await expectPlanned(page, ['one', 'two', 'three'])

  await mkdir(path.join(workbench.scratch, 'dropped'))
  await writeFile(path.join(workbench.scratch, 'dropped/main.tf'), block('dropped'))
  const [dropped] = await Promise.all([
    workbench.app.waitForEvent('window'),
    // What macOS sends when a folder is dropped on the dock.
    workbench.app.evaluate(({ app }, folder) => app.emit('open-file', { preventDefault() {} }, folder), `${workbench.scratch}/dropped`),
  ])
  await expect(dropped.locator('[data-node="terraform_data.dropped"]')).toBeVisible()
})
