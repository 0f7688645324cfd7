import fuzzysort from 'fuzzysort'
import { use, useMemo } from 'react'
import { COMMAND_IDS } from '../../shared/commands'
import { ask } from '../backend'
import { chooseNode } from '../graph/actions'
import { timeOf } from '../history/time'
import { isAvailable, runCommand } from '../shell/commands'
import { openExample, openFolder } from '../shell/folders'
import { describeCommand } from '../shell/shortcuts'
import { RootContext } from '../state/hooks'
import { useQuery } from '../state/query'
import type { OpenRoot } from '../state/root'
import { useWorkbench } from '../state/workbench'
import { rootLabel, splitPath } from '../widgets/format'
import type { PaletteList } from './store'

export interface Choice {
  id: string
  label: string
  detail?: string
  hint?: string
  run: () => Promise<unknown> | void
}

const MAX_CHOICES = 100

function bestOf<Item>(items: readonly Item[], text: string, textOf: (item: Item) => string): Item[] {
  if (text.trim() === '') return items.slice(0, MAX_CHOICES)
  return fuzzysort.go(text, items, { key: textOf, limit: MAX_CHOICES, threshold: 0 }).map(({ obj }) => obj)
}

/** Whyform's own commands, then the editor's, but any that holds the text as typed before one that only has its letters. */
function commandChoices(root: OpenRoot | null, text: string): Choice[] {
  const own = COMMAND_IDS.filter((id) => id !== 'show-commands' && isAvailable(id)).map((id): Choice => {
    const { title, keys } = describeCommand(id)
    return { id, label: title, hint: keys, run: () => runCommand(id) }
  })
  const editors = (root?.folder.editor.store.getState().actions?.() ?? []).map((action): Choice => ({ ...action, hint: 'editor' }))
  const found = [own, editors].flatMap((choices) => bestOf(choices, text, ({ label }) => label))
  const isSpelled = ({ label }: Choice): number => Number(label.toLowerCase().includes(text.trim().toLowerCase()))
  return found.toSorted((a, b) => isSpelled(b) - isSpelled(a))
}

/** `main.tf:12` goes to that line, and `:12` to that line of the open file. */
function fileChoices({ folder, workspace, selection }: OpenRoot, files: string[], text: string): Choice[] {
  const [, name = '', line] = /^(.*?)(?::(\d*))?$/s.exec(text) ?? []
  const { tabs, active } = folder.documents.store.getState()
  const ownFiles = workspace.getState().overview?.files ?? []
  const listed = new Set(files)
  const likeliestFirst =
    line && !name && active !== null ? [active] : [...new Set([...tabs, ...ownFiles.filter((file) => listed.has(file)), ...files])]
  // Many folders have a main.tf, and a fuzzy match would favour the shortest path over the open root's.
  const named = likeliestFirst.filter((path) => splitPath(path).name.toLowerCase().startsWith(name.toLowerCase()))
  return [...new Set([...named, ...bestOf(likeliestFirst, name, (path) => path)])].slice(0, MAX_CHOICES).map((path) => ({
    id: path,
    label: splitPath(path).name,
    detail: splitPath(path).folder,
    hint: line ? `line ${line}` : tabs.includes(path) ? 'open' : undefined,
    async run() {
      await folder.documents.open(path)
      const start = { line: Number(line), column: 1 }
      if (line) selection.reveal({ filename: path, start, end: start })
      folder.editor.focus()
    },
  }))
}

function placeChoices(list: Exclude<PaletteList, 'anything' | 'deleted'>): Choice[] {
  const { workspace, recent, examples } = useWorkbench.getState()
  if (list === 'examples') return examples.map(({ id, title }) => ({ id, label: title, run: () => openExample(id) }))
  if (list === 'recent') return recent.map((path) => ({ id: path, label: splitPath(path).name, detail: path, run: () => openFolder(path) }))
  const roots = (workspace?.roots ?? []).map((root): Choice => ({
    id: root,
    label: rootLabel(root),
    hint: root === workspace?.root ? 'current' : undefined,
    run: () => ask('selectRoot', { root }),
  }))
  return [{ id: '/map', label: describeCommand('show-roots').title, run: () => runCommand('show-roots') }, ...roots]
}

/** `undefined` until the host has answered. */
export function useChoices(list: PaletteList, text: string): Choice[] | undefined {
  const root = use(RootContext)
  const prefix = list === 'anything' ? (/^[>@]/.exec(text)?.[0] ?? '') : null
  const words = text.slice(prefix?.length)
  const { value: files } = useQuery('listFiles', prefix === '' ? {} : null, (workspace) => workspace.treeRevision)
  const { value: blocks, loading } = useQuery('searchNodes', prefix === '@' ? { text: words } : null)
  const { value: deleted } = useQuery('listDeleted', list === 'deleted' ? {} : null, (workspace) => workspace.treeRevision)

  return useMemo(() => {
    if (list === 'deleted') {
      const found = deleted && bestOf(deleted, words, ({ path }) => path)
      return found?.map((one) => ({ id: one.id, label: one.path, hint: timeOf(one.deletedAt), run: () => root?.folder.files.restore(one) }))
    }
    if (list !== 'anything') return bestOf(placeChoices(list), words, ({ label, detail }) => detail ?? label)
    if (prefix === '>') return commandChoices(root, words)
    if (!root) return undefined
    if (prefix === '') return files && fileChoices(root, files, words)
    if (loading) return undefined
    return blocks?.map(({ address, kind }) => ({
      id: address,
      label: address,
      hint: kind,
      run() {
        root.graph.focusOn(address, 'both')
        return chooseNode(root, address)
      },
    }))
  }, [root, list, prefix, words, files, blocks, loading, deleted])
}
