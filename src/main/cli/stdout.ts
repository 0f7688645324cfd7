import { writeFileSync } from 'node:fs'
import { Socket } from 'node:net'

/** Node's stream for a file ignores a short count, so a disk that filled up would cut the answer short in silence. */
export function print(text: string): void {
  const stream: NodeJS.WritableStream = process.stdout
  // Pipes and terminals.
  if (stream instanceof Socket) return void stream.write(text)
  try {
    writeFileSync(process.stdout.fd, text)
  } catch (error) {
    stream.emit('error', error)
  }
}
