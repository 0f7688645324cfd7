import { randomUUID } from 'node:crypto'
import { homedir, userInfo } from 'node:os'
import { isDeepStrictEqual } from 'node:util'
import { runProcess } from '../terraform/process'

const SHELL_TIMEOUT_MS = 10_000
/** Tried when the user's own shell does not take `-ilc`. */
const OTHER_SHELLS = ['/bin/zsh', '/bin/bash']
/** Oh My Zsh would wait for an answer, or start tmux. */
const UNATTENDED = { DISABLE_AUTO_UPDATE: 'true', ZSH_TMUX_AUTOSTARTED: 'true', ZSH_TMUX_AUTOSTART: 'false' }
/** These differ between two launches from one shell or menu, and mean nothing to a plan. */
const INCIDENTAL = /^(_|PWD|OLDPWD|SHLVL|DESKTOP_STARTUP_ID|XDG_ACTIVATION_TOKEN|GIO_LAUNCHED_DESKTOP_FILE_PID)$/
const SET_BY_THE_DOCK = /^(HOME|USER|LOGNAME|SHELL|TMPDIR|SSH_AUTH_SOCK)$/

function only(env: NodeJS.ProcessEnv, keep: (name: string) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => keep(name)))
}

/** A launch from the dock or a menu misses the shell profile, which is where PATH and AWS_PROFILE are set. */
export function needsLoginShell(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): boolean {
  return platform !== 'win32' && env.TERM === undefined
}

/** What a folder dropped on the dock starts from. If a terminal started the app, its variables are not meant for that folder. */
export function dockEnvironment(own: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (needsLoginShell('darwin', own)) return own
  return { ...only(own, (name) => SET_BY_THE_DOCK.test(name)), PATH: '/usr/bin:/bin:/usr/sbin:/sbin' }
}

export function isSameEnvironment(a: NodeJS.ProcessEnv, b: NodeJS.ProcessEnv): boolean {
  const matters = (name: string): boolean => !INCIDENTAL.test(name)
  return isDeepStrictEqual(only(a, matters), only(b, matters))
}

async function exportedBy(shell: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<NodeJS.ProcessEnv | undefined> {
  // The marker fences off what the profile prints. Entries end in NUL, the one character that a value cannot hold.
  const marker = randomUUID()
  const script = `echo ${marker}; /usr/bin/env -0; echo ${marker}; exit`
  const { stdout } = await runProcess(shell, ['-ilc', script], { cwd: homedir(), env: { ...env, ...UNATTENDED }, signal })
  const entries = Array.from((stdout.split(`${marker}\n`)[1] ?? '').matchAll(/([^=\0]+)=([^\0]*)\0/g))
  return entries.length > 0 ? Object.fromEntries(entries.map(([, name = '', value]) => [name, value])) : undefined
}

/** A launch's environment, completed by the login shell where it has not been through one. */
export async function userEnvironment(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  if (!needsLoginShell(process.platform, env)) return env
  const signal = AbortSignal.timeout(SHELL_TIMEOUT_MS)
  for (const shell of new Set([env.SHELL || userInfo().shell || '/bin/sh', ...OTHER_SHELLS])) {
    const exported = await exportedBy(shell, env, signal).catch(() => undefined)
    if (exported) return { ...env, ...exported }
  }
  return env
}
