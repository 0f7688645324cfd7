import { isAbsolutePath, joinPath } from '../base/paths'
import type { Diagnostic } from '../base/range'
import type { FileSource } from './types'

export interface InstalledModule {
  source: string
  dir: string
}

interface Manifest {
  Modules: { Key: string; Source?: string; Dir: string }[]
}

/** Reads where `init` put each module, by module address. */
export function readManifest(source: FileSource, root: string, dataDir: string, diagnostics: Diagnostic[]): Map<string, InstalledModule> {
  const path = joinPath(dataDir, 'modules/modules.json')
  try {
    const { Modules } = JSON.parse(source.read(path) ?? '{"Modules":[]}') as Manifest
    return new Map(
      Modules.map(({ Key, Source = '', Dir }) => [
        `module.${Key.replaceAll('.', '.module.')}`,
        { source: Source, dir: isAbsolutePath(Dir) ? source.relative(Dir) : joinPath(root, Dir) },
      ]),
    )
  } catch {
    diagnostics.push({ severity: 'error', summary: `${path} is damaged`, detail: 'Delete it and run init to write it again.' })
    return new Map()
  }
}

/** `init` expands shorthand: it adds a registry's host, a protocol, `git@` and `.git`. */
export function sameSource(written: string, recorded: string): boolean {
  const words = (source: string): string[] => source.toLowerCase().match(/[\p{L}\p{N}_-]+/gu) ?? []
  const [ours, theirs] = [words(written), words(recorded)]
  return ours.every((word) => theirs.includes(word)) && (ours.includes('ref') || !theirs.includes('ref'))
}
