import path from 'node:path'

/** It exists only while a fix is being written to that root module, or after one was cut short. */
export function journalIn(root: string): string {
  return path.join(root, '.whyform-fix')
}
