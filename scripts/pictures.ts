// Redraws the icon and the README's screenshot: npm run pictures
import { readFileSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { withDesktop } from '../bench/desktop.ts'

const browser = await chromium.launch({ executablePath: process.env.WHYFORM_BROWSER })
try {
  const icon = await browser.newPage({ viewport: { width: 1024, height: 1024 } })
  // macOS expects a margin around an icon's shape.
  await icon.setContent(`<body style="margin: 100px; line-height: 0">${readFileSync('resources/icon.svg', 'utf8')}`)
  await icon.screenshot({ path: 'resources/icon.png', omitBackground: true })
} finally {
  await browser.close()
}

await withDesktop('--example=tag', async (app) => {
  const page = await app.firstWindow()
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.setContentSize(1440, 900))
  await page.locator('[data-plan]', { hasText: '±3' }).waitFor()
  await page.locator('.code-editor .view-line').first().waitFor()
  await page.locator('[data-activity]').waitFor({ state: 'detached' })
  await page.mouse.move(0, 0)
  // Code lenses and the camera settle a moment later.
  await page.waitForTimeout(3000)
  await page.screenshot({ path: 'docs/workbench.png' })
})
