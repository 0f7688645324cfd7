import { defineConfig } from '@playwright/test'
import which from 'which'

const installed = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
  .map((name) => which.sync(name, { nothrow: true }))
  .find(Boolean)

export default defineConfig({
  projects: [
    { name: 'browser', testDir: 'test/browser' },
    { name: 'desktop', testDir: 'test/desktop' },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Each test runs a browser, a server and Terraform.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.WHYFORM_BROWSER || installed || undefined,
      args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'],
    },
  },
})
