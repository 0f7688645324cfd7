import type { WebContents } from 'electron'
import { isTrustedFrame } from './policy'

/** The only use of IPC handlers, so that no channel can skip the check on its sender. */
export function answer<Args extends unknown[]>(
  contents: WebContents,
  channel: string,
  page: string,
  handler: (...args: Args) => Promise<unknown>,
): void {
  contents.ipc.handle(channel, (event, ...args) => {
    if (!isTrustedFrame(event.senderFrame, page)) throw new Error(`${channel} answers only Whyform's own page.`)
    return handler(...(args as Args))
  })
}
