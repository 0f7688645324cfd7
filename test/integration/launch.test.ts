import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { NoDesktop, runElectron } from '../../src/main/cli/electron'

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
