import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { downloadElectron, NoDesktop, runElectron } from '../../../src/main/cli/electron'
import { userEnvironment } from '../../../src/main/desktop/environment'
import { onWindows, scratchFolder } from '../../support/terraform'

test('with no display, the launcher says so in one line and serves the workbench', async () => {
  const home = mkdtempSync(path.join(tmpdir(), 'whyform-launch-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  const env = { WHYFORM_HOME: home, DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'remote' }
  const whyform = execa(process.execPath, ['bin/whyform.js'], { env, reject: false })
  try {
    const [address] = await Promise.race([once(createInterface(whyform.stdout), 'line'), whyform.then(({ stderr }) => [stderr])])
    expect(await (await fetch(address)).text()).toContain('<title>Whyform</title>')
  } finally {
    whyform.kill()
  }
  expect((await whyform).stderr).toBe('There is no display, so Whyform is serving the workbench to your browser instead.')
})

test('a desktop app that aborts is explained, and one that the user closes is not', async () => {
  const abort = runElectron(process.execPath, ['-e', 'console.error("FATAL: No usable sandbox!"); process.exit(133)'])
  await expect(abort).rejects.toThrow(NoDesktop)
  await expect(abort).rejects.toThrow(/AppArmor/)
  await expect(runElectron(process.execPath, ['-e', ''])).resolves.toBeUndefined()
})

test.skipIf(process.platform !== 'linux')('the launcher starts the Electron in ELECTRON_OVERRIDE_DIST_PATH, with no flag', async () => {
  const distribution = scratchFolder()
  writeFileSync(path.join(distribution, 'electron'), '#!/bin/sh\nprintf "%s\\n" "$@"\n', { mode: 0o755 })
  const env = { ELECTRON_OVERRIDE_DIST_PATH: distribution, DISPLAY: ':0' }
  const { stdout } = await execa(process.execPath, ['bin/whyform.js', distribution], { env, timeout: 60_000 })
  expect(stdout.split('\n')).toEqual([path.resolve('.'), distribution])
})

test('a failed download names a command that shows why, from any folder', async () => {
  const installer = path.join(scratchFolder(), 'my install.js')
  writeFileSync(installer, 'console.error("no route"); process.exit(1)')
  const { message } = await downloadElectron(installer).catch((error) => error)
  const { stderr } = await execa(/`(.*)`/.exec(message)![1], { shell: true, cwd: tmpdir(), reject: false })
  expect(stderr).toBe('no route')
})

test.skipIf(onWindows).each(['/bin/bash', '/no/such/shell'])('a profile’s variables arrive whole when the shell is %s', async (SHELL) => {
  const HOME = scratchFolder()
  const key = '-----BEGIN KEY-----\nPATH=not-a-variable\n\n\u001b[1mé==\r\n-----END KEY-----\n'
  const profile = `echo Welcome=home\nexport PEM='${key}' EMPTY=\n`
  for (const name of ['.bash_profile', '.zprofile']) writeFileSync(path.join(HOME, name), profile)
  const env = await userEnvironment({ HOME, SHELL, PATH: '/usr/bin:/bin' })
  expect(env).toMatchObject({ PEM: key, EMPTY: '', PATH: expect.stringContaining('/usr/bin') })
  expect(Object.keys(env).filter((name) => name.includes('Welcome'))).toEqual([])
})
