import { expect } from '@playwright/test'
import { execa } from 'execa'

/** Only on the display that `npm test` starts may the tests press keys that the system, rather than the page, receives. */
export const hasOwnDisplay = process.env.WHYFORM_OWN_DISPLAY === '1'

async function windowsTitled(title: string) {
  const { stdout } = await execa('xdotool', ['search', '--onlyvisible', '--name', title], { reject: false })
  return stdout.split('\n').filter(Boolean)
}

/** The display has no window manager to hand out the focus. */
async function focus(title: string) {
  await expect.poll(() => windowsTitled(title), `a window titled ${title}`).toHaveLength(1)
  const [id] = await windowsTitled(title)
  await execa('xdotool', ['windowfocus', '--sync', id])
}

export async function pressNative(title: string, ...keys: string[]) {
  await focus(title)
  await execa('xdotool', ['key', '--delay', '150', ...keys])
}

/** Presses the keys until the dialog has gone, as GTK drops those that come while it is still reading a folder. */
export async function closeDialog(title: string, key: string) {
  await focus(title)
  await expect(async () => {
    if ((await windowsTitled(title)).length > 0) await execa('xdotool', ['key', key])
    await expect.poll(() => windowsTitled(title), { timeout: 3000 }).toEqual([])
  }).toPass({ timeout: 30_000 })
}

/** Types a path into a GTK file dialog, and accepts it. */
export async function choosePath(title: string, file: string) {
  await pressNative(title, 'ctrl+l', 'ctrl+a')
  await execa('xdotool', ['type', '--delay', '30', file])
  await closeDialog(title, 'Return')
}
