import { groupBy } from '../base/collections'
import { baseNameOf, joinPath } from '../base/paths'
import { blockAddressOf } from '../config/address'
import { providerKey, resourceKey } from '../config/definition'
import { isOverride } from '../config/module-files'
import { endOf, MAX_MOVES } from '../config/moves'
import { stringOf, type Attribute, type Block } from '../hcl/ast'
import type { ParsedFile } from '../hcl/parse'
import { SourceFile, textOf } from '../hcl/source'
import { likeness } from './align'
import { attributeEdits, blockEdits } from './body-edits'
import { followedNames } from './followed-names'
import { blockFormOf, bodyFormOf, formOf } from './forms'
import type { Pair, SyntaxEdit } from './pair'

/** An edit, and the addresses within its module of the declaration that holds it: two for a rename. */
export type HeldEdit = SyntaxEdit & { holders: string[] }

/** A top-level block, or one local. */
interface Declared {
  /** Such as `local.x` or `data.t.n`. */
  key: string
  /** Equal for the same declaration in another file. */
  id: string
  item: Block | Attribute
  parsed: ParsedFile
  /** Its file with another item in its place, or with none. */
  replace: (item: Block | Attribute | undefined) => ParsedFile
}

/** A block that went and one that came are the same block, renamed, when their bodies are this much alike. */
const RENAME_LIKENESS = 0.7
const MAX_RENAME_COMPARISONS = 10_000

const isBlock = (item: Block | Attribute): item is Block => 'body' in item
const contentOf = (item: Block | Attribute): string => (isBlock(item) ? bodyFormOf(item.body) : formOf(item.expression))
const kindOf = ({ key }: Declared): string => key.slice(0, key.lastIndexOf('.') + 1)

function keyOf({ type, labels: [first = '', second = ''], body }: Block): string {
  if (type === 'resource' || type === 'data' || type === 'ephemeral' || type === 'action') return resourceKey(type, first, second)
  if (type === 'provider') return `provider.${providerKey({ name: first, alias: stringOf(body, 'alias') })}`
  return first ? `${type === 'variable' ? 'var' : type}.${first}` : type
}

function declaredIn(parsed: ParsedFile): Declared[] {
  const { blocks } = parsed.body
  // A `.tofu` file stands in for the `.tf` file of its name.
  const scope = isOverride(parsed.file.name) ? baseNameOf(parsed.file.name).replace(/\.tofu(?=\.json$|$)/, '.tf') : ''
  return blocks.flatMap((block, at): Declared[] => {
    const withBlock = (...given: Block[]): ParsedFile => ({
      ...parsed,
      body: { ...parsed.body, blocks: blocks.toSpliced(at, 1, ...given) },
    })
    if (block.type !== 'locals') {
      const key = keyOf(block)
      // A block with no name, such as `moved`, is known only by what it says.
      const id = scope + (block.labels.length > 0 || block.type === 'terraform' ? key : blockFormOf(block))
      return [{ key, id, item: block, parsed, replace: (item) => withBlock(...(item && isBlock(item) ? [item] : [])) }]
    }
    const { attributes } = block.body
    return attributes.map((attribute, index) => ({
      key: `local.${attribute.name}`,
      id: `${scope}local.${attribute.name}`,
      item: attribute,
      parsed,
      replace: (item) =>
        withBlock({
          ...block,
          body: { blocks: [], attributes: attributes.toSpliced(index, 1, ...(item && !isBlock(item) ? [item] : [])) },
        }),
    }))
  })
}

/** The path that a file of the other side has on this one, whose folder may have another name. */
function pathOn([sibling]: ParsedFile[], path: string): string {
  return sibling ? joinPath(sibling.file.name, '..', baseNameOf(path)) : path
}

/** One side's file of that name, with a declaration from the other side added. */
function adding({ item, parsed: { file } }: Declared, side: ParsedFile[]): ParsedFile {
  const name = pathOn(side, file.name)
  const empty: ParsedFile = { file: new SourceFile(name, ''), body: { attributes: [], blocks: [] }, diagnostics: [] }
  const home = side.find((each) => each.file.name === name) ?? empty
  const block = isBlock(item) ? item : { ...item, type: 'locals', labels: [], header: item, body: { attributes: [item], blocks: [] } }
  return { ...home, body: { ...home.body, blocks: [...home.body.blocks, block] } }
}

/** The renames that `moved` blocks state, however much else has changed. Takes them out of `gone` and `come`. */
function renamesStated(files: ParsedFile[], gone: Set<Declared>, come: Set<Declared>): [Declared, Declared][] {
  if (gone.size === 0 || come.size === 0) return []
  const moves = files.flatMap(({ body }) => body.blocks.filter(({ type }) => type === 'moved'))
  const ends = moves.map((block) => ({ from: blockAddressOf(endOf(block, 'from')), to: blockAddressOf(endOf(block, 'to')) }))
  const onward = groupBy(
    ends.filter(({ from, to }) => from !== to),
    ({ from }) => from,
  )
  const arrivals = new Map(Array.from(come, (now) => [now.id, now]))
  const pairs = [...gone].flatMap((old): [Declared, Declared][] => {
    let key = old.id
    for (let count = 0; count < MAX_MOVES; count++) {
      // A block whose instances go different ways is split, not renamed.
      const [next, rival] = new Set(onward.get(key)?.map(({ to }) => to))
      if (next === undefined || rival !== undefined) break
      key = next
    }
    const now = arrivals.get(key)
    return now && kindOf(old) === kindOf(now) ? [[old, now]] : []
  })
  // Nor is one that takes in several.
  const renames = [...groupBy(pairs, ([, now]) => now).values()].filter(({ length }) => length === 1).flat()
  for (const [old, now] of renames) {
    gone.delete(old)
    come.delete(now)
  }
  return renames
}

/** Takes the pairs that it finds out of `gone` and `come`. */
function renamesAmong(gone: Set<Declared>, come: Set<Declared>): [Declared, Declared][] {
  const renames: [Declared, Declared][] = []
  const mayCompare = gone.size * come.size <= MAX_RENAME_COMPARISONS
  for (const least of mayCompare ? [1, RENAME_LIKENESS] : []) {
    for (const old of gone) {
      const alike = [...come].filter((now) => {
        const [was, is] = [contentOf(old.item), contentOf(now.item)]
        return (
          kindOf(old) !== '' &&
          kindOf(old) === kindOf(now) &&
          (was === is || (least < 1 && isBlock(old.item) && likeness(was, is) >= least))
        )
      })
      const [now] = alike
      if (!now || (alike.length > 1 && least < 1)) continue
      renames.push([old, now])
      gone.delete(old)
      come.delete(now)
    }
  }
  return renames
}

/** The same for those whose value changed too, which only their readers can pair. A reader may be renamed itself. */
function renamesRead(
  readers: [Declared, Declared][],
  gone: Set<Declared>,
  come: Set<Declared>,
  inside: (pair: [Declared, Declared]) => SyntaxEdit[],
): [Declared, Declared][] {
  const byKey = (side: Set<Declared>): Map<string, Declared> => new Map(Array.from(side, (each) => [each.key, each]))
  if (readers.length === 0 || gone.size === 0 || come.size === 0) return []
  const [olds, nows] = [byKey(gone), byKey(come)]
  const names = followedNames(readers.flatMap(inside), new Set(olds.keys()), new Set(nows.keys()))
  const renames = names.flatMap(([was, is]): [Declared, Declared][] => {
    const [old, now] = [olds.get(was), nows.get(is)]
    if (!old || !now || kindOf(old) !== kindOf(now)) return []
    gone.delete(old)
    come.delete(now)
    return [[old, now]]
  })
  return renames.length === 0 ? [] : [...renames, ...renamesRead([...readers, ...renames], gone, come, inside)]
}

function renameEdit(old: Declared, now: Declared): SyntaxEdit {
  const named = (item: Block | Attribute, as: Block | Attribute): Block | Attribute =>
    isBlock(item) ? { ...item, labels: isBlock(as) ? as.labels : [] } : { ...item, name: isBlock(as) ? '' : as.name }
  const nameOf = ({ item }: Declared): SyntaxEdit['span'] => (isBlock(item) ? item.header : item.nameSpan)
  return {
    kind: 'renamed',
    key: now.key,
    span: nameOf(now),
    oldSpan: nameOf(old),
    undone: () => now.replace(named(now.item, old.item)),
    applied: () => old.replace(named(old.item, now.item)),
  }
}

/** The edits between two versions of one module's files. Moving a declaration to another file is none. */
export function moduleEdits(oldFiles: ParsedFile[], nowFiles: ParsedFile[]): HeldEdit[] {
  const [olds, nows] = [
    oldFiles.filter((file) => !nowFiles.includes(file)).flatMap(declaredIn),
    nowFiles.filter((file) => !oldFiles.includes(file)).flatMap(declaredIn),
  ]
  const come = new Set(nows)
  const waiting = groupBy(nows, ({ id }) => id)
  const gone = new Set<Declared>()
  const kept = olds.flatMap((old): [Declared, Declared][] => {
    const now = waiting.get(old.id)?.shift()
    if (now) come.delete(now)
    else gone.add(old)
    return now && textOf(old.item) !== textOf(now.item) ? [[old, now]] : []
  })
  const renames = [...renamesStated(nowFiles, gone, come), ...renamesAmong(gone, come)]
  const newKeys = new Map(renames.map(([old, now]) => [old.key, now.key]))
  const follow = (form: string): string =>
    newKeys.size === 0 ? form : form.replace(/"(?:[^"\\]|\\.)*"|(?<![\w.-])(?:data\.)?[\w-]+\.[\w-]+/g, (name) => newKeys.get(name) ?? name)

  const inside = ([old, now]: [Declared, Declared]): SyntaxEdit[] => {
    const pair: Omit<Pair<Block | Attribute>, 'old' | 'now'> = { key: now.key, inOld: old.replace, inNow: now.replace, follow }
    if (isBlock(old.item)) return isBlock(now.item) ? blockEdits({ ...pair, old: old.item, now: now.item }) : []
    return isBlock(now.item) ? [] : attributeEdits({ ...pair, old: old.item, now: now.item })
  }
  for (const [old, now] of renamesRead([...kept, ...renames], gone, come, inside)) {
    renames.push([old, now])
    newKeys.set(old.key, now.key)
  }
  const held = (edits: SyntaxEdit[], ...holders: Declared[]): HeldEdit[] =>
    edits.map((edit) => ({ ...edit, holders: [...new Set(holders.map(({ key }) => key))] }))
  const gapOf = (old: Declared): SyntaxEdit['gap'] => {
    const name = pathOn(nowFiles, old.parsed.file.name)
    const file = nowFiles.find((each) => each.file.name === name)?.file
    const next = olds.slice(olds.indexOf(old) + 1).find((each) => each.parsed === old.parsed && !gone.has(each))
    const item = next && nows.find(({ id, parsed }) => id === next.id && parsed.file === file)?.item
    const at = item?.start ?? file?.text.trimEnd().length ?? 0
    return file && { file, start: at, end: at }
  }
  return [
    ...kept.flatMap((pair) => held(inside(pair), ...pair)),
    ...renames.flatMap((pair) => held([renameEdit(...pair), ...inside(pair)], ...pair)),
    ...[...come].flatMap((now) =>
      held(
        [{ kind: 'added', key: now.key, span: now.item, undone: () => now.replace(undefined), applied: () => adding(now, oldFiles) }],
        now,
      ),
    ),
    ...[...gone].flatMap((old) =>
      held(
        [
          {
            kind: 'removed',
            key: old.key,
            oldSpan: old.item,
            gap: gapOf(old),
            undone: () => adding(old, nowFiles),
            applied: () => old.replace(undefined),
          },
        ],
        old,
      ),
    ),
  ]
}
