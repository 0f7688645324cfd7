import { readFileSync } from 'node:fs'
import path from 'node:path'
import { findProgram, isFile, run, runPackage, SetupError } from './programs.js'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome']

async function findBrowser() {
  const { chromium } = await import('@playwright/test')
  const { PROGRAMFILES, LOCALAPPDATA } = process.env
  return [
    ...NAMES.map(findProgram),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA].map((dir) => dir && path.join(dir, 'Google/Chrome/Application/chrome.exe')),
    chromium.executablePath(),
  ].find((file) => file && isFile(file))
}

async function installBrowser() {
  console.error('Installing Chromium')
  // Debian's package brings the system libraries that a bare container lacks.
  const debianRoot = process.getuid?.() === 0 && isFile('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))
  if (!debianRoot) return runPackage('@playwright/test', ['install', 'chromium'])
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  await run('apt-get update', 'apt-get', ['update', '-qq'], { env })
  await run('apt-get install', 'apt-get', ['install', '-qq', '-y', 'chromium'], { env })
}

/** Leaves the path of a Chrome or Chromium in WHYFORM_BROWSER. */
export async function ensureBrowser() {
  if (process.env.WHYFORM_BROWSER) return
  if (!(await findBrowser())) await installBrowser().catch((error) => console.error(error.message))
  const browser = await findBrowser()
  if (!browser) throw new SetupError('Install Chrome or Chromium, or set WHYFORM_BROWSER to the path of one.')
  process.env.WHYFORM_BROWSER = browser
}
