import { existsSync, lstatSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { projectDir, runNpm } from './programs.js'

function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {}
}

export function dependenciesAreCurrent(dir) {
  // A linked folder belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync(path.join(dir, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return true
  const installed = packagesIn(path.join(dir, 'node_modules/.package-lock.json'))
  return Object.entries(packagesIn(path.join(dir, 'package-lock.json'))).every(
    ([name, { version, optional }]) => name === '' || optional || installed[name]?.version === version,
  )
}

export async function ensureDependencies() {
  if (dependenciesAreCurrent(projectDir)) return
  console.error('Installing dependencies')
  await runNpm(['ci', '--include=dev'], projectDir)
}
