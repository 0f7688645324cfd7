// Redraws the icon and the README's screenshot: npm run pictures
import { readFileSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { withSession } from '../bench/session.ts'

const browser = await chromium.launch({ executablePath: process.env.WHYFORM_BROWSER })
try {
  const icon = await browser.newPage({ viewport: { width: 1024, height: 1024 } })
  // macOS expects a margin around an icon's shape.
  await icon.setContent(`<body style="margin: 100px; line-height: 0">${readFileSync('resources/icon.svg', 'utf8')}`)
  await icon.screenshot({ path: 'resources/icon.png', omitBackground: true })

  await withSession(undefined, async ({ url }) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 1000 }, deviceScaleFactor: 1.5 })
    await page.goto(url)
    await page.locator('[data-plan]', { hasText: '±3' }).waitFor()
    await page.getByRole('region', { name: 'Details' }).getByRole('button', { name: 'main.tf:15' }).first().click()
    await page.locator('.code-editor .selected-text').first().waitFor()
    await page.locator('[data-activity]').waitFor({ state: 'detached' })
    await page.mouse.move(0, 0)
    // Code lenses and the camera settle a moment later.
    await page.waitForTimeout(2000)
    await page.screenshot({ path: 'docs/workbench.png' })
  })
} finally {
  await browser.close()
}
