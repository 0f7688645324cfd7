import path from 'node:path'
import { fileURLToPath } from 'node:url'
import envPaths from 'env-paths'

/** Where the build puts things. Every chunk of the main process sits directly in `out/main`. */
export function bundledPaths(): { workerPath: string; examplesDir: string; rendererDir: string } {
  const main = path.dirname(fileURLToPath(import.meta.url))
  return {
    workerPath: path.join(main, 'analysis-worker.cjs'),
    examplesDir: path.join(main, '../../resources/examples'),
    rendererDir: path.join(main, '../renderer'),
  }
}

export function dataHome(env: NodeJS.ProcessEnv = process.env): string {
  return path.resolve(env.WHYFORM_HOME || envPaths('whyform', { suffix: '' }).data)
}

export function storeIn(home: string): string {
  return path.join(home, 'whyform.db')
}
