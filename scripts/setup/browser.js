import path from 'node:path'
import { aptInstall, canUseApt } from './apt.js'
import { findProgram, isFile, runPackage, SetupError } from './programs.js'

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
  await (canUseApt() ? aptInstall(['chromium']) : runPackage('@playwright/test', ['install', 'chromium']))
}

/** Leaves the path of a Chrome or Chromium in WHYFORM_BROWSER. */
export async function ensureBrowser() {
  if (process.env.WHYFORM_BROWSER) return
  if (!(await findBrowser())) await installBrowser().catch((error) => console.error(error.message))
  const browser = await findBrowser()
  if (!browser) throw new SetupError('Install Chrome or Chromium, or set WHYFORM_BROWSER to the path of one.')
  process.env.WHYFORM_BROWSER = browser
}
