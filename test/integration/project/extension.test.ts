import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { version } from '../../../package.json'
import { LSP_FEATURES } from '../../../src/shared/lsp'
import { scratchFolder } from '../../support/terraform'

async function installedExtension() {
  const folder = scratchFolder()
  await execa(process.execPath, ['scripts/extension.ts', folder])
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(path.join(folder, `whyform-${version}.vsix`))))) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    writeFileSync(path.join(folder, name), bytes)
  }
  return path.join(folder, 'extension')
}

test('the packed extension holds a whole Whyform, and lets no repository run a program', async () => {
  const extension = await installedExtension()
  const read = (file: string) => readFileSync(path.join(extension, file), 'utf8')
  const { capabilities, contributes, main } = JSON.parse(read('package.json'))
  const settings = contributes.configuration.properties

  expect(capabilities.untrustedWorkspaces.supported).toBe('limited')
  expect(Object.keys(settings).filter((name) => settings[name].scope !== 'machine')).toEqual(['whyform.varFiles', 'whyform.features'])
  expect(settings['whyform.planOnSave'].default).toBe(false)
  expect(Object.keys(settings['whyform.features'].properties)).toEqual(LSP_FEATURES)
  // Claiming `.tf` for a language would take it from HashiCorp's or OpenTofu's extension.
  expect(contributes.languages).toBeUndefined()
  for (const { command } of contributes.commands) expect(read(main)).toContain(command)
  expect(read('THIRD-PARTY-NOTICES.md')).toContain('## vscode-languageclient')

  const home = scratchFolder()
  const server = execa(process.execPath, ['server/bin/whyform.js', 'serve'], { cwd: extension, env: { WHYFORM_HOME: home }, reject: false })
  try {
    const { value: address } = await server.iterable().next()
    expect(await (await fetch(address!)).text()).toContain('<title>Whyform')
    expect(readFileSync(path.join(home, 'whyform.db'), 'latin1')).toMatch(/^SQLite/)
  } finally {
    server.kill()
    await server
  }
})
