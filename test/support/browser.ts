import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { createInterface } from 'node:readline'
import { test as base, expect, type Browser, type Locator, type Page } from '@playwright/test'
import { execaNode } from 'execa'
import { launchFromSource, PROJECT, type Environment, type Running } from './electron'

export const onElectron = process.env.WHYFORM_E2E === 'electron'

type Launcher = (home: string, folder?: string, env?: Environment) => Promise<Running>

async function startHost(home: string, folder?: string) {
  const server = execaNode(path.join(PROJECT, 'bin/whyform.js'), ['serve', ...(folder ? [folder] : [])], {
    env: { WHYFORM_HOME: home },
    ipc: false,
    reject: false,
  })
  const stop = async () => {
    server.kill()
    await server
  }
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\/\/\S+/.exec(line)?.[0]
    if (url) return { url, stop }
  }
  throw new Error(`whyform serve printed no address. Has "npm run build" been run?\n${(await server).stderr}`)
}

async function serve(browser: Browser, home: string, folder?: string): Promise<Running> {
  let host = await startHost(home, folder)
  const page = await (await browser.newContext()).newPage()
  await page.goto(host.url)
  return {
    page,
    host: { stop: () => host.stop(), start: async () => (host = await startHost(home, folder)).url },
    async stop() {
      await page.context().close()
      await host.stop()
    },
  }
}

/** The built workbench, with a home of its own. */
export class Workbench {
  page!: Page
  folder!: string
  /** Uncaught errors and refusals by the content security policy. Any of them fails the test. */
  readonly pageErrors: string[] = []
  private running?: Running

  constructor(
    readonly scratch: string,
    private readonly launch: Launcher,
  ) {}

  get home() {
    return path.join(this.scratch, 'home')
  }

  /** Electron's main process, when it runs from source. */
  get app() {
    return this.running!.app!
  }

  /** `whyform serve`, when the page is in a browser. */
  get host() {
    return this.running!.host!
  }

  /** Leaves the page open. It first waits for the scripts that load late, which could not be fetched afterwards. */
  async stopHost() {
    await expect(this.page.locator('[data-node]').first()).toBeVisible()
    await expect.poll(() => this.page.workers().some((worker) => worker.url().includes('editor.worker'))).toBe(true)
    await this.host.stop()
  }

  /** Opens a folder, or the bundled example when none is given. */
  async start(folder?: string, env?: Environment): Promise<Page> {
    await this.stop()
    this.running = await this.launch(this.home, folder, env)
    this.page = this.running.page
    this.page.on('pageerror', (error) => this.pageErrors.push(error.stack || error.message))
    this.page.on('console', (message) => /Content Security Policy/.test(message.text()) && this.pageErrors.push(message.text()))
    await expect(this.page.getByRole('region', { name: 'Editor' })).toBeVisible()
    this.folder = (await this.page.getByRole('banner').getByRole('button').first().getAttribute('title'))!
    return this.page
  }

  /** Opens a new, untrusted folder that holds these files. */
  async open(files: Record<string, string>, env?: Environment): Promise<Page> {
    this.folder = path.join(this.scratch, 'infra')
    for (const [name, text] of Object.entries(files)) await this.write(name, text)
    return this.start(this.folder, env)
  }

  restart(): Promise<Page> {
    return this.start(this.folder)
  }

  async stop() {
    await this.running?.stop()
    this.running = undefined
  }

  read(name: string) {
    return readFile(path.join(this.folder, name), 'utf8')
  }

  async write(name: string, text: string) {
    await mkdir(path.dirname(path.join(this.folder, name)), { recursive: true })
    await writeFile(path.join(this.folder, name), text)
  }

  async trust() {
    await this.page.getByRole('button', { name: 'Trust this folder' }).click()
  }

  get editor(): Locator {
    return this.page.locator('.code-editor .view-lines').first()
  }

  get activeTab(): Locator {
    return this.page.locator('[data-tab]:has([aria-current="true"])')
  }

  /** What Copy would take from the editor: the selection, or the cursor's line when nothing is selected. */
  async selectedText(): Promise<string> {
    const input = this.page.locator('.code-editor').getByRole('textbox').first()
    await input.focus()
    return input.evaluate((element) => {
      const clipboardData = new DataTransfer()
      element.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true }))
      return clipboardData.getData('text/plain')
    })
  }

  async openFile(name: string) {
    await this.page.getByRole('tab', { name: 'Files' }).click()
    await this.page.getByLabel('Filter files').fill(name)
    await this.page.locator(`[data-file="${name}"]`).click()
    await expect(this.activeTab).toHaveAttribute('data-tab', name)
  }

  /** Adds text at the end of the open file. */
  async append(text: string) {
    await this.editor.click()
    await this.page.keyboard.press('ControlOrMeta+a')
    await this.page.keyboard.press('ArrowRight')
    await this.page.keyboard.insertText(text)
  }

  /** Clicks the mouse on a part of the edge's line that nothing covers. */
  async clickEdge(edge: Locator) {
    const pointOnLine = () =>
      edge.evaluate((element) => {
        const line = element.querySelector('path')!
        for (const share of [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9]) {
          const { x, y } = line.getPointAtLength(line.getTotalLength() * share).matrixTransform(line.getScreenCTM()!)
          if (element.contains(document.elementFromPoint(x, y))) return { x, y }
        }
        return null
      })
    // The picture may still be moving, so the point must hold still first.
    await expect(async () => {
      const point = await pointOnLine()
      expect(point, 'the edge is covered or out of view').not.toBeNull()
      await this.page.mouse.move(point!.x, point!.y)
      expect(await pointOnLine()).toEqual(point)
      await this.page.mouse.click(point!.x, point!.y)
    }).toPass({ timeout: 30_000 })
  }
}

export async function provide(launch: Launcher, run: (workbench: Workbench) => Promise<void>) {
  const scratch = await realpath(await mkdtemp(path.join(tmpdir(), 'whyform-browser-')))
  const workbench = new Workbench(scratch, launch)
  await run(workbench)
  await workbench.stop()
  await rm(scratch, { recursive: true, force: true })
  expect(workbench.pageErrors).toEqual([])
}

export const test = base.extend<{ workbench: Workbench }>({
  workbench: onElectron
    ? // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
      ({}, use) => provide(launchFromSource, use)
    : ({ browser }, use) => provide((home, folder) => serve(browser, home, folder), use),
})

export { expect }
