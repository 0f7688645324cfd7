import { UserError } from '../base/errors'
import { joinPath } from '../base/paths'
import { placeOf } from '../base/range'
import { isOverride } from '../config/module-files'
import { insertBlock, isEditable, replace, type TextEdit } from '../fix/edits'
import { movedLines } from '../fix/moved-blocks'
import { attributeOf, type Block, type Expression } from '../hcl/ast'
import { rangeOf, SourceFile, textOf, type Span } from '../hcl/source'
import type { Move } from '../results/refactoring'
import type { Folder, Folders } from './folders'
import { addressOfName, isSameName, type Name } from './names'
import { namesInAddress } from './occurrences'

const endOf = ({ body }: Block, end: keyof Move): Expression | undefined => attributeOf(body, end)?.expression

function spelling(block: Block, end: keyof Move): string {
  const address = endOf(block, end)
  return address ? textOf(address).replace(/\s+/g, '') : ''
}

/** A module that is not at hand may hold anything. */
function holdsState(folders: Folders, folder: Folder | undefined, seen = new Set<Folder>()): boolean {
  if (!folder || folder.files.length === 0 || folder.errors.length > 0) return true
  if (seen.has(folder)) return false
  const { resources, removed, calls } = folder.definition
  return (
    removed.length > 0 ||
    [...resources.values()].some(({ kind }) => kind === 'resource') ||
    [...calls.keys()].some((name) => holdsState(folders, folders.calledBy(folder, name), seen.add(folder)))
  )
}

function hasState(folders: Folders, old: Name): boolean {
  if (old.prefix === 'module.') return holdsState(folders, folders.calledBy(old.folder, old.name))
  return old.folder.definition.resources.get(addressOfName(old))?.kind === 'resource'
}

/** The `moved` block by which an object once left `to` on its way to `from`. */
function departureFrom({ definition: { moved } }: Folder, { from, to }: Move): Block | undefined {
  const next = (address: string): Block | undefined => moved.find((block) => spelling(block, 'from') === address)
  const seen = new Set<Block>()
  for (let block = next(to); block && !seen.has(block); block = next(spelling(block, 'to'))) {
    if (spelling(block, 'to') === from) return next(to)
    seen.add(block)
  }
  return undefined
}

/** Where a module's `moved` blocks lead to the whole of `wanted`, without the calls on the way to it. */
function arrivalsAt(folders: Folders, folder: Folder, wanted: Name): Span[] {
  return folder.definition.moved.flatMap((block) => {
    const to = endOf(block, 'to')
    const last = to && namesInAddress(folders, folder, to).at(-1)
    return last && last.span.end === to.end && isSameName(last, wanted)
      ? { ...last.span, start: last.span.start - wanted.prefix.length }
      : []
  })
}

/** Terraform refuses to declare what a `moved` or `removed` block says is gone, and to move two things to one address. */
function refuseUsedAddress(folders: Folders, callers: Folder[], wanted: Name, departure: Block | undefined): void {
  for (const folder of callers) {
    for (const block of [...folder.definition.moved, ...folder.definition.removed]) {
      const isUsed = (['from', 'to'] as const).some((end) => {
        const address = endOf(block, end)
        return address && namesInAddress(folders, folder, address).some((named) => isSameName(named, wanted))
      })
      // On the way back to a former name, that name's older moves are this object's own.
      if (!isUsed || (departure && block.type === 'moved')) continue
      throw new UserError(
        `${addressOfName(wanted)} is named by the ${block.type} block at ${placeOf(rangeOf(block))}.`,
        'Choose another name, or delete that block once it has been applied everywhere.',
      )
    }
  }
}

/** After the declaration, unless the module keeps a file for its `moved` blocks. JSON is left to the programs that write it. */
function placesFor({ folder, name, prefix }: Name): (Block | SourceFile)[] {
  const files = folder.files.filter(({ file }) => !isOverride(file.name) && isEditable({ file, start: 0, end: 0 }))
  const own = files.find(
    ({ file, body: { blocks } }) => file.name.endsWith('.tf') && blocks.length > 0 && blocks.every(({ type }) => type === 'moved'),
  )
  const declares = ({ type, labels }: Block): boolean =>
    labels.at(-1) === name && (type === 'module' ? prefix === 'module.' : type === 'resource' && prefix === `${labels[0]}.`)
  const declarations = files.flatMap(({ body }) => body.blocks.filter(declares))
  if (own || declarations.length > 0) return own ? [own.file] : declarations
  const path = joinPath(folder.dir, 'moved.tf')
  return [files.find(({ file }) => file.name === path)?.file ?? new SourceFile(path, '')]
}

/** The edits that take the state along to the new name. `callers` are the modules that may name the old one's objects. */
export function historyEdits(folders: Folders, callers: Folder[], old: Name, name: string): { edits: TextEdit[]; moves: Move[] } {
  const wanted = { ...old, name }
  const move = { from: addressOfName(old), to: addressOfName(wanted) }
  const departure = departureFrom(old.folder, move)
  refuseUsedAddress(folders, callers, wanted, departure)
  if (!departure && !hasState(folders, old)) return { edits: [], moves: [] }
  const lines = movedLines([move])
  if (!departure) return { edits: placesFor(old).map((place) => insertBlock(place, lines)), moves: [move] }

  // Going back would close a cycle, so the former name leaves the chain and becomes its end.
  const onward = spelling(departure, 'to')
  const arrivals = callers.flatMap((folder) => arrivalsAt(folders, folder, wanted))
  const respell = (block: Block, end: keyof Move, address: string): TextEdit[] => {
    const written = endOf(block, end)
    return written ? [replace(written, address)] : []
  }
  const edits = [
    ...arrivals.map((span) => replace(span, onward)),
    ...respell(departure, 'from', move.from),
    ...respell(departure, 'to', move.to),
  ]
  return { edits, moves: [move] }
}
