import path from 'node:path'
import { expect, test } from 'vitest'
import { explainExit, hasDisplay } from '../../../src/main/cli/electron'
import { dockEnvironment, isSameEnvironment, needsLoginShell } from '../../../src/main/desktop/environment'
import { launchOf, targetOf } from '../../../src/main/desktop/launch'
import { menuTemplate } from '../../../src/main/desktop/menu'
import { BUNDLED_PAGE, bundledFile, isTrustedFrame, mayOpenExternally } from '../../../src/main/desktop/policy'
import { COMMANDS } from '../../../src/shared/commands'

const bundle = path.resolve('/app/renderer')

test.each([
  ['app://whyform/index.html', 'index.html'],
  ['app://whyform/assets/a%20b.js?worker', 'assets/a b.js'],
  ['app://whyform//etc/hosts', 'etc/hosts'],
  ['app://whyform/..%2fmain/cli.js', null],
  ['app://whyform/..%2frenderer-old/index.html', null],
  ['app://whyform/%E0%A4%A', null],
  ['app://other/index.html', null],
])('%s is served from %s', (url, file) => {
  expect(bundledFile(url, bundle)).toBe(file && path.join(bundle, file))
})

test.each([
  [{ url: BUNDLED_PAGE, parent: null }, true],
  [{ url: BUNDLED_PAGE, parent: {} }, false],
  [{ url: 'app://other/index.html', parent: null }, false],
  [{ url: 'file:///index.html', parent: null }, false],
  [{ url: '', parent: null }, false],
  [null, false],
])('the frame %j is trusted: %s', (frame, trusted) => {
  expect(isTrustedFrame(frame, BUNDLED_PAGE)).toBe(trusted)
})

test('only documentation opens outside', () => {
  const urls = ['https://opentofu.org/docs', 'http://opentofu.org', 'https://opentofu.org.example', 'file:///tmp/a', 'words']
  expect(urls.filter(mayOpenExternally)).toEqual(['https://opentofu.org/docs'])
})

test.each([
  [['whyform'], false, {}],
  [['electron', '.'], true, {}],
  [['whyform', '--enable-logging', 'infra'], false, { folder: path.resolve('/home/infra') }],
  [['electron', '--inspect=9229', '.', 'infra'], true, { folder: path.resolve('/home/infra') }],
  [['electron', '.', '--example=tag'], true, { example: 'tag' }],
])('the arguments %j name their target', (argv, defaultApp, target) => {
  expect(targetOf(argv, defaultApp, '/home')).toEqual(target)
})

test('the login shell is read only for a launch from a Unix desktop', () => {
  expect(needsLoginShell('darwin', {})).toBe(true)
  expect(needsLoginShell('linux', { TERM: 'xterm' })).toBe(false)
  expect(needsLoginShell('win32', {})).toBe(false)
})

test.each([
  ['linux', {}, false],
  ['linux', { DISPLAY: ':0' }, true],
  ['linux', { WAYLAND_DISPLAY: 'wayland-0' }, true],
  ['darwin', {}, true],
  ['darwin', { SSH_CONNECTION: 'remote' }, false],
  ['win32', {}, true],
] as const)('%s with %j has a display: %s', (platform, env, expected) => {
  expect(hasDisplay(platform, env)).toBe(expected)
})

test('a folder dropped on the dock does not take the variables of the terminal that started the app', () => {
  expect(dockEnvironment({ TERM: 'xterm', HOME: '/h', AWS_PROFILE: 'prod' })).toEqual({ HOME: '/h', PATH: '/usr/bin:/bin:/usr/sbin:/sbin' })
  expect(dockEnvironment({ HOME: '/h', PATH: '/bin' })).toEqual({ HOME: '/h', PATH: '/bin' })
})

test('two launches differ by any variable but the shell’s own bookkeeping', () => {
  expect(isSameEnvironment({ A: '1', PWD: '/a' }, { PWD: '/b', A: '1' })).toBe(true)
  expect(isSameEnvironment({ A: '1' }, { A: '1', AWS_PROFILE: '' })).toBe(false)
})

test('a relative WHYFORM_TERRAFORM is read from the launch’s own folder', () => {
  const binary = (name) => launchOf({}, { WHYFORM_TERRAFORM: name }, '/home').env.WHYFORM_TERRAFORM
  expect(['bin/tofu', 'tofu'].map(binary)).toEqual([path.resolve('/home/bin/tofu'), 'tofu'])
})

test('an exit is explained without advice to drop the sandbox', () => {
  const explain = (stderr) => explainExit(stderr, '/dist/electron')
  expect(explain('FATAL: The SUID sandbox helper binary was found, but is not configured correctly.')).toMatch(
    /AppArmor.*chrome-sandbox.*4755/,
  )
  expect(explain('FATAL: Running as root without --no-sandbox is not supported.')).toBe('Electron’s sandbox does not run as root')
  expect(explain('noise\nlibnss3.so: cannot open shared object file\n')).toBe(
    'Electron stopped (libnss3.so: cannot open shared object file)',
  )
})

test.each(['darwin', 'linux'] as const)('the %s menu sends commands and opens recent folders', (platform) => {
  const sent: string[] = []
  const record = (id) => sent.push(id)
  const flatten = (items) => items.flatMap((item) => [item, ...flatten(item.submenu ?? [])])
  const items = flatten(menuTemplate({ platform, recent: ['/r&d'], hasFolder: false }, { command: record, openRecent: record }))
  for (const item of items) item.click?.()

  expect(sent.join(' ')).toBe(
    [
      'new-file new-folder open-folder /r&d open-example open-plan save save-all close-tab close-folder',
      'show-commands show-causes show-findings show-files show-history show-output show-value evaluate toggle-value-hints toggle-sidebar toggle-details maximise-graph toggle-theme',
      'go-to-file go-to-block search-folder select-root next-tab previous-tab focus-editor focus-graph',
      'plan init cancel settings',
    ].join(' '),
  )
  expect(items.find(({ id }) => id === 'close-tab').accelerator).toBe('CmdOrCtrl+W')
  expect(items.filter((item) => item.click && item.enabled !== false).map((item) => item.label)).toEqual([
    'Open folder…',
    '/r&&d',
    'Open example…',
    'Open plan file…',
    'Show all commands',
    'Switch theme',
  ])
})

test('no two commands share a shortcut', () => {
  const keys = Object.values(COMMANDS).flatMap((command) => command.keys ?? command.desktopKeys ?? [])
  expect(keys).toEqual([...new Set(keys)])
})
