import { spawn } from 'node:child_process'

/** The subject arrives as `$1`, so the shell never parses it. */
const LAST_ACTS = {
  'end-group': 'kill -s KILL -- "-$1"',
  remove: 'command -p rm -rf -- "$1"',
}

/**
 * Cleans up should Whyform be killed outright, when no exit hook runs. A shell waits on a pipe that only Whyform holds, and acts
 * once it closes. Returns a function that calls it off. Windows has no such shell, and goes unguarded.
 */
export function ifKilled(act: keyof typeof LAST_ACTS, subject: string): () => void {
  if (process.platform === 'win32') return () => undefined
  const guard = spawn('/bin/sh', ['-c', `read -r _; ${LAST_ACTS[act]}`, 'whyform-guard', subject], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  // The work matters more than its guard.
  guard.on('error', () => undefined).unref()
  return () => {
    if (guard.pid !== undefined) guard.kill('SIGKILL')
  }
}
