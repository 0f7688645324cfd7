import { relativePath } from '../../core/base/paths'
import type { Range } from '../../core/base/range'
import type { RootLink } from '../../core/results/root-map'
import { ask } from '../backend'
import { openFolder } from '../shell/folders'
import type { OpenRoot } from '../state/root'
import { useShell } from '../state/shell'

export const closeMap = (): void => useShell.setState({ rootMapOpen: false })

/** The map's paths start at the top of the repository, and the page's at the open folder, which is `here`. */
export const isOutside = (here: string, path: string): boolean => relativePath(here, path).split('/')[0] === '..'

export async function openMappedRoot({ folder }: OpenRoot, here: string, root: string): Promise<void> {
  closeMap()
  const way = relativePath(here, root)
  await (isOutside(here, root) ? openFolder(`${folder.path}/${way}`) : ask('selectRoot', { root: way }))
}

export function showRange({ selection }: OpenRoot, here: string, range: Range): void {
  closeMap()
  selection.reveal({ ...range, filename: relativePath(here, range.filename) })
}

export function canSettle(here: string, { range: { filename } }: RootLink): boolean {
  return !isOutside(here, filename) && !filename.endsWith('.json') && !filename.split('/').includes('.terraform')
}

/** Types the comment that settles a match above its block, and leaves the saving to the user. */
export async function settleLink(root: OpenRoot, here: string, { reader, address, range, key }: RootLink, target: string): Promise<void> {
  const file = relativePath(here, range.filename)
  await root.folder.documents.open(file)
  const model = (await import('../editor/models')).modelOf(file)
  if (!model) throw new Error(`${address} cannot be edited.`)
  const { line } = range.start
  const text = `# whyform:reads ${key === null ? '' : `${key}=`}${relativePath(reader, target)}${model.getEOL()}`
  model.pushEditOperations(
    null,
    [{ range: { startLineNumber: line, startColumn: 1, endLineNumber: line, endColumn: 1 }, text }],
    () => null,
  )
  showRange(root, here, { ...range, end: range.start })
}
