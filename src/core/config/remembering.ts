import { cached } from '../base/collections'
import type { FileSource } from './types'

/** A source that asks `source` each question once, and so keeps its answers whatever happens to the files. */
export function remembering(source: FileSource): FileSource {
  const remember = <Found>(ask: (name: string) => Found): ((name: string) => Found) => {
    const answers = new Map<string, Found>()
    return (name) => cached(answers, name, () => ask(name))
  }
  return {
    ...source,
    list: remember((dir) => source.list(dir)),
    folders: remember((dir) => source.folders(dir)),
    read: remember((file) => source.read(file)),
    identify: remember((dir) => source.identify(dir)),
  }
}
