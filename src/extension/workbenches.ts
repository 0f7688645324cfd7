import { spawn, type ChildProcess } from 'node:child_process'
import { createInterface } from 'node:readline'
import { env, UIKind, Uri, window } from 'vscode'
import { whyformEnvironment } from './whyform'

/** An editor in a browser would open the address through its own proxy, and the workbench answers only on loopback. */
async function offerAddress(address: string): Promise<void> {
  const { host, port } = new URL(address)
  const message = `The workbench is at ${host} on the editor's machine. From another, forward port ${port} first, as with ssh -L.`
  if (await window.showInformationMessage(message, 'Copy the Address')) await env.clipboard.writeText(address)
}

/** One `whyform serve` for each root that was asked for, until the window closes. */
export class Workbenches {
  private readonly running = new Map<string, { child: ChildProcess; address: Promise<string> }>()

  constructor(private readonly entry: string) {}

  async open(root: string): Promise<void> {
    const address = await (this.running.get(root)?.address ?? this.serve(root))
    if (env.uiKind === UIKind.Web) return offerAddress(address)
    // In a remote window, this also forwards the port.
    await env.openExternal(Uri.parse(address))
  }

  private serve(root: string): Promise<string> {
    const child = spawn(process.execPath, [this.entry, 'serve', root], { env: whyformEnvironment(), stdio: ['ignore', 'pipe', 'pipe'] })
    const address = new Promise<string>((resolve, reject) => {
      let complaint = ''
      child.stderr.setEncoding('utf8').on('data', (text: string) => (complaint += text))
      createInterface(child.stdout).once('line', resolve)
      child.on('error', reject).on('close', () => {
        this.running.delete(root)
        reject(new Error(`The workbench did not start. ${complaint}`))
      })
    })
    this.running.set(root, { child, address })
    return address
  }

  dispose(): void {
    for (const { child } of this.running.values()) child.kill()
  }
}
