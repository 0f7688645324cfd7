import { setTimeout } from 'node:timers/promises'
import { shellEnv } from 'shell-env'

const SHELL_TIMEOUT_MS = 10_000

/** A launch from the dock or a menu misses the shell profile, which is where PATH and AWS_PROFILE are set. */
export function needsLoginShell(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): boolean {
  return platform !== 'win32' && env.TERM === undefined
}

export async function userEnvironment(): Promise<NodeJS.ProcessEnv> {
  if (!needsLoginShell(process.platform, process.env)) return process.env
  return { ...process.env, ...(await Promise.race([shellEnv(), setTimeout(SHELL_TIMEOUT_MS, {}, { ref: false })])) }
}
