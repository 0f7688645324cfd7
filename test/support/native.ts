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
  return id
}

export async function pressNative(title: string, ...keys: string[]) {
  await focus(title)
  await execa('xdotool', ['key', '--delay', '150', ...keys])
}

/** Repeats the gesture until the dialog has gone, as GTK drops one that comes while it is still reading a folder. */
async function closeDialog(title: string, gesture: string[]) {
  await expect(async () => {
    if ((await windowsTitled(title)).length > 0) await execa('xdotool', gesture)
    await expect.poll(() => windowsTitled(title), { timeout: 1500 }).toEqual([])
  }).toPass({ timeout: 30_000 })
}

export async function cancelDialog(title: string) {
  await focus(title)
  await closeDialog(title, ['key', 'Escape'])
}

/** Types a path into a GTK file dialog, and accepts it. */
export async function choosePath(title: string, file: string) {
  await pressNative(title, 'ctrl+l', 'ctrl+a')
  await execa('xdotool', ['type', '--delay', '30', file])
  const id = await focus(title)
  const { stdout } = await execa('xdotool', ['getwindowgeometry', id])
  const [width, height] = /(\d+)x(\d+)/.exec(stdout)!.slice(1).map(Number)
  // Return does not press the button that accepts, which is in the bottom right corner.
  await closeDialog(title, ['mousemove', '--window', id, String(width - 45), String(height - 24), 'click', '1'])
}
