import { existsSync, readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import { relativePath, unlessMissing } from '../files/disk'
import type { StoredText, StoredVersion } from '../store/versions'

/** What a bundled example's state was applied from: its `config`, with the files of its `before` in their place. */
export function appliedExample(example: string, folder: string): StoredVersion[] {
  if (!['config/terraform.tfstate', 'before'].some((name) => existsSync(path.join(example, name)))) return []
  const files = new Map<string, StoredText>()
  for (const dir of ['config', 'before'].map((name) => path.join(example, name))) {
    for (const name of unlessMissing(() => readdirSync(dir, { recursive: true, encoding: 'utf8' })) ?? []) {
      const file = path.join(dir, name)
      if (isConfiguration(name) || isVariables(name)) files.set(relativePath(dir, file), { text: readFileSync(file, 'utf8') })
    }
  }
  return [{ label: 'the applied version', folder, files: [...files] }]
}
