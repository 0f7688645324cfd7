import { Console } from 'node:console'
import { createConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node'
import { serveEditor } from '../lsp/server'
import { Session } from '../lsp/session'
import { dataHome, storeIn } from '../paths'
import { Store } from '../store/store'
import { withPrivateDirectory } from '../terraform/scratch'
import { stopRequested } from './serve'

/** Serves one editor over standard input and output, until it leaves. */
export async function lsp({ restricted = false }: { restricted?: boolean }): Promise<void> {
  globalThis.console = new Console(process.stderr)
  await withPrivateDirectory(async (scratch) => {
    // Given the bare stream, the library would exit at its end, before Terraform had been stopped.
    const reader = new StreamMessageReader(process.stdin)
    const closed = new Promise((resolve) => reader.onClose(resolve))
    const session = new Session(
      createConnection(reader, new StreamMessageWriter(process.stdout)),
      scratch,
      new Store(storeIn(dataHome())),
      restricted,
    )
    serveEditor(session)
    await Promise.race([closed, stopRequested()])
    await session.pool.close()
  })
  process.exit()
}
