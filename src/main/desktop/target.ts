import path from 'node:path'
import { parseArgs } from 'node:util'

/** What a launch asks to open. */
export interface Target {
  folder?: string
  example?: string
}

/** `defaultApp` is set when Electron was given the app's own path as an argument. */
export function targetOf(argv: string[], defaultApp: boolean, cwd: string): Target {
  // Not strict, since Chromium's switches arrive here too.
  const { values, positionals } = parseArgs({ args: argv.slice(1), options: { example: { type: 'string' } }, strict: false })
  const folder = positionals[defaultApp ? 1 : 0]
  if (folder !== undefined) return { folder: path.resolve(cwd, folder) }
  return typeof values.example === 'string' ? { example: values.example } : {}
}
