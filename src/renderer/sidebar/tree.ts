export interface TreeRow {
  path: string
  name: string
  depth: number
  kind: 'file' | 'open' | 'closed'
}

type Folder = Map<string, Folder>

const { compare } = new Intl.Collator('en', { numeric: true })

/** The visible rows of a file tree, folders first. A path that ends in a slash is an empty folder. */
export function treeRows(paths: string[], isOpen: (folder: string) => boolean): TreeRow[] {
  const top: Folder = new Map()
  for (const path of paths) {
    let folder = top
    for (const name of path.split('/')) {
      const child: Folder = folder.get(name) ?? new Map<string, Folder>()
      folder.set(name, child)
      folder = child
    }
  }
  const rowsOf = (folder: Folder, prefix: string, depth: number): TreeRow[] =>
    [...folder]
      .filter(([name]) => name !== '')
      .toSorted(([a, inA], [b, inB]) => Math.sign(inB.size) - Math.sign(inA.size) || compare(a, b))
      .flatMap(([name, children]) => {
        const path = prefix + name
        const kind = children.size === 0 ? 'file' : isOpen(path) ? 'open' : 'closed'
        const row: TreeRow = { path, name, depth, kind }
        return kind === 'open' ? [row].concat(rowsOf(children, `${path}/`, depth + 1)) : [row]
      })
  return rowsOf(top, '', 0)
}
