import type { ValueNode, ValuePage, ValuePath } from '../../core/results/value'

export const PAGE_SIZE = 200

/** Names a page of the elements at `path`. `parent` is the page that lists that part itself. */
export interface PageName {
  key: string
  path: ValuePath
  offset: number
  parent?: PageName | undefined
}

/** One line of the tree. It has no `node` until its page has arrived. */
export interface TreeRow {
  node: ValueNode | undefined
  depth: number
  /** Among its siblings, from 0. */
  position: number
  siblings: number
  open: boolean
  page?: PageName
}

export const pathKey = (path: ValuePath): string => JSON.stringify(path)

function pageName(path: ValuePath, offset: number, parent?: PageName): PageName {
  return { key: `${offset} ${pathKey(path)}`, path, offset, parent }
}

export const FIRST_PAGE = pageName([], 0)

/** Every line of the open parts, whether it has been fetched or not, so that the scroll bar is true. */
export function treeRows(pageAt: (key: string) => ValuePage | null | undefined, opened: ReadonlySet<string>): TreeRow[] {
  const rows: TreeRow[] = []
  function add(node: ValueNode | undefined, position: number, siblings: number, depth: number, page: PageName): void {
    const size = node?.size && opened.has(pathKey(node.path)) ? node.size : 0
    rows.push({ node, depth, position, siblings, open: size > 0, page })
    for (let offset = 0; node && offset < size; offset += PAGE_SIZE) {
      const name = pageName(node.path, offset, page)
      const children = pageAt(name.key)?.children
      for (let index = offset; index < Math.min(size, offset + PAGE_SIZE); index++)
        add(children?.[index - offset], index, size, depth + 1, name)
    }
  }
  add(pageAt(FIRST_PAGE.key)?.node, 0, 1, 0, FIRST_PAGE)
  return rows
}

/** The pages that these rows are drawn from, with those of the parts that hold them. */
export function pagesBehind(rows: TreeRow[]): PageName[] {
  const pages = new Map<string, PageName>()
  for (const row of rows) for (let page = row.page; page && !pages.has(page.key); page = page.parent) pages.set(page.key, page)
  return [...pages.values()]
}
