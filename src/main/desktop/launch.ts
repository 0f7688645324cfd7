import path from 'node:path'
import { parseArgs } from 'node:util'

/** What a launch asks to open. */
export interface Target {
  folder?: string
  example?: string
}

/** One start of the app, from a terminal, a menu or the dock. */
export interface Launch {
  target: Target
  env: NodeJS.ProcessEnv
}

/** `defaultApp` is set when Electron was given the app's own path as an argument. */
export function targetOf(argv: string[], defaultApp: boolean, cwd: string): Target {
  // Not strict, since Chromium's switches arrive here too.
  const { values, positionals } = parseArgs({ args: argv.slice(1), options: { example: { type: 'string' } }, strict: false })
  const folder = positionals[defaultApp ? 1 : 0]
  if (folder !== undefined) return { folder: path.resolve(cwd, folder) }
  return typeof values.example === 'string' ? { example: values.example } : {}
}

/** Another process may act on the launch, so nothing in it is left relative to `cwd`. */
export function launchOf(target: Target, env: NodeJS.ProcessEnv, cwd: string): Launch {
  const binary = env.WHYFORM_TERRAFORM
  const isPath = binary !== undefined && path.basename(binary) !== binary
  return { target, env: isPath ? { ...env, WHYFORM_TERRAFORM: path.resolve(cwd, binary) } : { ...env } }
}
