import { readFileSync } from 'node:fs'
import { isFile, run } from './programs.js'

export function canUseApt() {
  return process.getuid?.() === 0 && isFile('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))
}

export async function aptInstall(packages) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  await run('apt-get update', 'apt-get', ['update', '-qq'], { env })
  await run('apt-get install', 'apt-get', ['install', '-qq', '-y', ...packages], { env })
}
