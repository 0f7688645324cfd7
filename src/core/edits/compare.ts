import { cached, groupBy, once } from '../base/collections'
import { lockFileOf } from '../config/lock-file'
import type { ModuleDefinition } from '../config/types'
import { attributeOf } from '../hcl/ast'
import type { ParsedFile } from '../hcl/parse'
import { textOf, type SourceFile, type Span } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import { bodyEdits } from './body-edits'
import { dataEdits } from './data-edits'
import { moduleEdits, type HeldEdit } from './module-edits'
import { fileFollowedBy, movedVariablesFile, type MovedFile } from './moved-files'
import { folderMove, movedFolders, relocated, type MovedFolder } from './moved-folders'
import type { Site } from './site'
import { fileAt, type Patch, type Versions } from './versions'

/** What an edit is part of. */
export type Holder =
  /** `keys` are addresses within the module in `dir`. A line of a variables file belongs to its variable. */
  | { kind: 'declaration'; dir: string; keys: string[] }
  | { kind: 'data' }
  /** A provider's version in the lock file. */
  | { kind: 'lock'; provider: string }

/** One edit between an old version and today's. */
export interface SourceEdit extends Site {
  /** Equal for the same edit, whichever old version it is counted from. */
  id: string
  path: string
  holder: Holder
  isLiteral?: boolean
  old: RootModel
  /** Today's source with this edit alone taken back. */
  undone: () => RootModel
  /** The old source with this edit alone made. */
  applied: () => RootModel
}

type Found = Site & { isLiteral?: boolean; holder: Holder; undone(): Patch[]; applied(): Patch[] }

const patchOf = (parsed: ParsedFile): Patch[] => [{ path: parsed.file.name, content: parsed }]

function ownModules({ configuration }: RootModel): Map<string, ModuleDefinition> {
  return new Map(
    configuration.modules.flatMap(({ definition, installed }) => (definition && !installed ? [[definition.dir, definition]] : [])),
  )
}

function inModule(dir: string, edit: HeldEdit): Found {
  const holder: Holder = { kind: 'declaration', dir, keys: edit.holders }
  return { ...edit, holder, undone: () => patchOf(edit.undone()), applied: () => patchOf(edit.applied()) }
}

/** Most commits touch one module, so the rest keep the edits that were found for the version after. */
const compared = new WeakMap<ModuleDefinition, WeakMap<ModuleDefinition, Found[]>>()

/** A module that only one version calls is covered by the edit to its call. */
function configurationEdits(old: RootModel, now: RootModel, moves: MovedFolder[]): Found[] {
  const olds = ownModules(old)
  const filesOf = ({ parsed }: RootModel, { files }: ModuleDefinition): ParsedFile[] => files.flatMap(({ name }) => parsed.get(name) ?? [])
  return [...ownModules(now)].flatMap(([dir, definition]) => {
    const former = olds.get(moves.find(({ to }) => to === dir)?.from ?? dir)
    if (!former || former === definition) return []
    const known = cached(compared, definition, () => new WeakMap<ModuleDefinition, Found[]>())
    return cached(known, former, () => moduleEdits(filesOf(old, former), filesOf(now, definition)).map((edit) => inModule(dir, edit)))
  })
}

/** A `source` that follows its folder takes the folder with it in a trial. The edits inside are edits of their own. */
function withItsFolder(edit: Found, old: RootModel, now: RootModel, moves: MovedFolder[]): Found {
  const move = edit.kind === 'changed' ? moves.find(({ call }) => overlap(call, edit.span)) : undefined
  if (!move) return edit
  return {
    ...edit,
    isLiteral: false,
    undone: () => [...folderMove(now, move.to, old, move.from), ...edit.undone()],
    applied: () => [...folderMove(old, move.from, now, move.to), ...edit.applied()],
  }
}

/** The same for a path that follows a data file which was also edited. */
function withItsFile(edit: Found, old: RootModel, now: RootModel, { from, to }: MovedFile): Found {
  return {
    ...edit,
    isLiteral: false,
    undone: () => [{ path: from, content: fileAt(now, to)?.text }, ...edit.undone()],
    applied: () => [{ path: to, content: fileAt(old, from)?.text }, ...edit.applied()],
  }
}

function variableEdits(versions: Versions, old: RootModel): Found[] {
  const now = versions.today
  const { dir } = now.configuration.root.definition
  const move = movedVariablesFile(old, now)
  return [...new Set([...old.inputs.files, ...now.inputs.files].map(({ name }) => name))].flatMap((name) => {
    if (name === move?.from) return []
    const empty = (): ParsedFile => versions.parse(name, name.endsWith('.json') ? '{}' : '')
    const [was, is] = [old.parsed.get(name === move?.to ? move.from : name) ?? empty(), now.parsed.get(name) ?? empty()]
    if (was === is) return []
    const pair = {
      old: was.body,
      now: is.body,
      key: 'var',
      inOld: (body: ParsedFile['body']) => ({ ...was, body }),
      inNow: (body: ParsedFile['body']) => ({ ...is, body }),
      follow: (form: string) => form,
    }
    return bodyEdits(pair, { file: is.file, start: 0, end: is.file.text.length }).map((edit) =>
      inModule(dir, { ...edit, gap: now.parsed.has(name) ? edit.gap : undefined, holders: [/^var\.[^.[]+/.exec(edit.key)?.[0] ?? ''] }),
    )
  })
}

function fileRename(was: SourceFile, is: SourceFile): Found {
  const move = (from: SourceFile, to: SourceFile) => (): Patch[] => [
    { path: from.name, content: undefined },
    { path: to.name, content: to.text },
  ]
  return {
    kind: 'renamed',
    key: '',
    span: is.line(1),
    oldSpan: was.line(1),
    holder: { kind: 'data' },
    undone: move(is, was),
    applied: move(was, is),
  }
}

function dataFileEdits(old: RootModel, now: RootModel, alsoRead: Iterable<string>, moves: MovedFolder[], followed: MovedFile[]): Found[] {
  const paths = [...new Set([...now.dataFiles().named, ...old.dataFiles().named, ...alsoRead])].filter((path) => !now.parsed.has(path))
  const formerPaths = new Map(
    paths.flatMap((path) => {
      const former =
        followed.find(({ to }) => to === path)?.from ??
        moves.map(({ from, to }) => relocated(path, to, from)).find((each) => each !== undefined && fileAt(old, each))
      return former === undefined ? [] : [[path, former]]
    }),
  )
  const vacated = new Set(formerPaths.values())
  const changed = new Set(
    paths
      .filter((path) => !vacated.has(path))
      .map((path) => ({ path, was: fileAt(old, formerPaths.get(path) ?? path), is: fileAt(now, path) }))
      .filter(({ was, is }) => was?.text !== is?.text),
  )
  const arrivals = groupBy(
    [...changed].filter(({ was }) => !was),
    ({ is }) => is?.text,
  )
  const renames = [...changed].flatMap((gone) => {
    const come = gone.is ? undefined : arrivals.get(gone.was?.text)?.shift()
    if (!gone.was || !come?.is) return []
    changed.delete(gone)
    changed.delete(come)
    return fileRename(gone.was, come.is)
  })
  const edits = [...changed].flatMap(({ path, was, is }) =>
    dataEdits(was, is).map((edit): Found => ({
      ...edit,
      isLiteral: edit.kind === 'changed' && edit.key !== '' && !edit.isLayout,
      holder: { kind: 'data' },
      undone: () => [{ path, content: edit.undone() }],
      applied: () => [{ path: was?.name ?? path, content: edit.applied() }],
    })),
  )
  return [...renames, ...edits]
}

function lockEdits(versions: Versions, old: RootModel): Found[] {
  const path = lockFileOf(old.options.root)
  const [was, is] = [fileAt(old, path), fileAt(versions.today, path)]
  if (!was || !is || was.text === is.text) return []
  const versionsIn = ({ text }: SourceFile): Map<string, Span | undefined> =>
    new Map(versions.parse(path, text).body.blocks.map(({ labels, body }) => [labels.join(), attributeOf(body, 'version')?.expression]))
  const former = versionsIn(was)
  return [...versionsIn(is)].flatMap(([provider, span]): Found[] => {
    const oldSpan = former.get(provider)
    if (!span || !oldSpan || textOf(span) === textOf(oldSpan)) return []
    const key = `provider ${provider.split('/').slice(-2).join('/')}`
    const holder: Holder = { kind: 'lock', provider }
    return [
      {
        kind: 'changed',
        key,
        span,
        oldSpan,
        holder,
        undone: () => [{ path, content: was.text }],
        applied: () => [{ path, content: is.text }],
      },
    ]
  })
}

const ids = new WeakMap<Found, string>()

/** Every edit from `old` to today's files. `alsoRead` names data files whose paths only a plan decides. */
export function editsSince(versions: Versions, old: RootModel, alsoRead: Iterable<string>): SourceEdit[] {
  const now = versions.today
  const moves = movedFolders(old, now)
  const followed: MovedFile[] = []
  const written = [...configurationEdits(old, now, moves), ...variableEdits(versions, old)].map((edit) => {
    const file = edit.kind === 'changed' ? fileFollowedBy(old, now, edit.oldSpan, edit.span) : undefined
    if (!file || fileAt(old, file.from)?.text === fileAt(now, file.to)?.text) return withItsFolder(edit, old, now, moves)
    followed.push(file)
    return withItsFile(edit, old, now, file)
  })
  const found = [...written, ...dataFileEdits(old, now, alsoRead, moves, followed), ...lockEdits(versions, old)]
  return found.map((edit): SourceEdit => {
    const { kind, key, span, oldSpan, gap, shifts, isLayout, isLiteral, holder } = edit
    const path = (span ?? oldSpan)?.file.name ?? ''
    const id = cached(ids, edit, () => [path, (span ?? gap)?.start, span?.end, kind, key, oldSpan && textOf(oldSpan)].join('\n'))
    return {
      kind,
      key,
      span,
      oldSpan,
      gap,
      shifts,
      isLayout,
      isLiteral,
      holder,
      id,
      path,
      old,
      undone: once(() => edit.undone().reduce((model, patch) => versions.patched(model, patch, old), now)),
      applied: once(() => edit.applied().reduce((model, patch) => versions.patched(model, patch, now), old)),
    }
  })
}

export function overlap(a: Span | undefined, b: Span | undefined): boolean {
  if (!a || !b || a.file.name !== b.file.name) return false
  return a.start === b.start || (a.start < b.end && b.start < a.end)
}

/** Whether one edit only moves the record that the other lies inside. */
const carries = (a: SourceEdit, b: SourceEdit): boolean =>
  a.kind === 'reordered' && a.holder.kind === 'data' && b.key.startsWith(a.key) && /^\[\d+\][.[]/.test(b.key.slice(a.key.length))

/** Whether two edits, counted from different versions, lie at one place in today's files. */
export function sharePlace(a: SourceEdit, b: SourceEdit): boolean {
  if (a.path !== b.path)
    return a.kind === 'removed' && b.kind === 'removed' && a.key === b.key && a.holder.kind === 'declaration' && a.holder.keys[0] === a.key
  if (a.span && b.span) return overlap(a.span, b.span) && !carries(a, b) && !carries(b, a)
  if (!a.span && !b.span) return a.key === b.key && (a.shifts === undefined || a.gap?.start === b.gap?.start || a.id === b.id)
  const [span, gap] = [a.span ?? b.span, a.gap ?? b.gap]
  return span !== undefined && gap !== undefined && span.start < gap.start && gap.start < span.end
}
