import { isAbsolutePath, joinPath } from '../base/paths'
import type { FileSource } from '../config/types'

/** Stands in a text for a part that cannot be known. */
export const HOLE = '\0'

/** A backend's setting, such as `bucket` or `workspaces.name`. `undefined` when it is not given. */
export type Settings = (name: string) => string | undefined

/** Where a backend keeps its states. */
export interface Store {
  kind: string
  /** What holds the states, such as a bucket, by the setting's name. */
  container: Record<string, string>
  /** The setting that tells one root's states from another's. */
  setting: string
  /** The name of the default workspace's state, where that follows no pattern. */
  fixed?: string
  /** What stands before and after a workspace's name. */
  around?: [string, string]
  /** Any workspace of the container may be this root's. */
  isTagged?: boolean
}

const trimmed = (text: string): string => text.replaceAll(/^\/+|\/+$/g, '')
const asFolder = (text: string): string => (trimmed(text) === '' ? '' : `${trimmed(text)}/`)

function localStore(get: Settings, root: string, source: FileSource): Store {
  const located = (path: string): string => {
    if (path.startsWith(HOLE)) return path
    const full = isAbsolutePath(path) ? source.relative(path) : joinPath(root, path)
    return joinPath(source.identify(joinPath(full, '..')), full.split('/').at(-1) ?? '')
  }
  const fixed = located(get('path') || 'terraform.tfstate')
  const around: Store['around'] = [`${located(get('workspace_dir') || 'terraform.tfstate.d')}/`, '/terraform.tfstate']
  return { kind: 'local', container: {}, setting: 'path', fixed, around }
}

function hostedStore(type: string, get: Settings): Store {
  const container = { hostname: (get('hostname') || 'app.terraform.io').toLowerCase(), organization: get('organization') ?? HOLE }
  const store = { kind: 'hosted', container, setting: 'workspace name' }
  const [name, prefix] = [get('workspaces.name'), get('workspaces.prefix')]
  if (name && (name !== HOLE || !prefix)) return { ...store, fixed: name }
  if (prefix) return { ...store, around: [prefix, ''] }
  return { ...store, fixed: HOLE, isTagged: type === 'cloud' }
}

/** `undefined` for a backend whose addressing is not known. Relative paths start at `root`, where Terraform runs. */
export function storeOf(type: string, get: Settings, root: string, source: FileSource): Store | undefined {
  const required = (...names: string[]): Record<string, string> => Object.fromEntries(names.map((name) => [name, get(name) ?? HOLE]))
  const key = get('key') ?? HOLE
  switch (type) {
    case 'local':
      return localStore(get, root, source)
    case 's3': {
      const around: Store['around'] = [asFolder(get('workspace_key_prefix') ?? 'env:'), `/${key}`]
      return { kind: type, container: required('bucket'), setting: 'key', fixed: key, around }
    }
    case 'gcs':
      return { kind: type, container: required('bucket'), setting: 'prefix', around: [asFolder(get('prefix') ?? ''), '.tfstate'] }
    case 'azurerm':
      return {
        kind: type,
        container: required('storage_account_name', 'container_name'),
        setting: 'key',
        fixed: key,
        around: [`${key}env:`, ''],
      }
    case 'remote':
    case 'cloud':
      return hostedStore(type, get)
    default:
      return undefined
  }
}

/** The name of one workspace's state. */
export function stateName({ kind, fixed, around }: Store, workspace: string): string {
  if (kind === 'hosted' && around && workspace.startsWith(around[0])) return workspace
  return around && (workspace !== 'default' || fixed === undefined) ? around.join(workspace) : (fixed ?? HOLE)
}

/** Whether two texts can be equal, whatever fills their holes. */
export function mayEqual(a: string, b: string): boolean {
  const [left, right] = [a.split(HOLE), b.split(HOLE)]
  if (left.length === 1) return right.length === 1 ? a === b : mayEqual(b, a)
  const [head = '', tail = '', otherHead = '', otherTail = ''] = [left[0], left.at(-1), right[0], right.at(-1)]
  if (right.length > 1)
    return (head.startsWith(otherHead) || otherHead.startsWith(head)) && (tail.endsWith(otherTail) || otherTail.endsWith(tail))
  if (!b.startsWith(head)) return false
  let position = head.length
  for (const part of left.slice(1, -1)) {
    const found = b.indexOf(part, position)
    if (found < 0) return false
    position = found + part.length
  }
  return b.slice(position).endsWith(tail)
}

/** The workspace of `store` whose state can have this name: a hole when it cannot be told, and `undefined` when there is none. */
export function workspaceNamed(store: Store, name: string): string | undefined {
  const { fixed, around } = store
  if (store.isTagged) return name
  if (fixed !== undefined && mayEqual(fixed, name)) return (fixed + name).includes(HOLE) && around ? HOLE : 'default'
  if (!around || !mayEqual(around.join(HOLE), name)) return undefined
  const [before, after] = around
  if (!name.startsWith(before) || !name.endsWith(after)) return HOLE
  const workspace = name.slice(before.length, name.length - after.length)
  return workspace === '' || workspace.includes('/') || (workspace === 'default' && fixed !== undefined) ? undefined : workspace
}
