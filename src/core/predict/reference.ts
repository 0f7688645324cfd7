import { groupBy } from '../base/collections'
import { childOf } from '../base/json'
import { baseNameOf, joinPath } from '../base/paths'
import type { History, PastVersion } from '../edits/history'
import { Versions } from '../edits/versions'
import { sameButForEmpty } from '../explain/differences'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'
import { Basis, type Reference } from './basis'
import { Foresight } from './foresight'
import { BUILT_IN } from './lessons'
import { fieldsOf } from './outcome'

const MAX_VERSIONS = 30
/** The search ends after this many versions that fit worse than a newer one. */
const MAX_WORSE = 3

interface Disagreement {
  block: string
  /** It is over an attribute that the plan leaves as it is. One that the plan changes may come from an edit that was never committed. */
  isStanding?: boolean
}

/** Where a version's own prediction parts from the plan, by `address attribute`. */
function disagreements(model: RootModel, plan: Plan, keepsInputs = false): Map<string, Disagreement> {
  const basis = new Basis(plan, model, undefined)
  const found = new Map<string, Disagreement>()
  const unseen = new Map(basis.byAddress)
  for (const { change, isSwayed } of new Foresight(model, basis, { keepsInputs }).outcomes()) {
    const planned = unseen.get(change.address)?.change
    unseen.delete(change.address)
    if (planned === change || (planned && isSwayed)) continue
    if (!planned || (planned.after === null) !== (change.after === null)) found.set(change.address, { block: change.block })
    for (const [name, json] of Object.entries(fieldsOf(change.after)))
      if (childOf(planned?.afterUnknown, name) !== true && !sameButForEmpty(json, childOf(planned?.after, name)))
        found.set(`${change.address} ${name}`, {
          block: change.block,
          isStanding: sameButForEmpty(childOf(planned?.before, name), childOf(planned?.after, name)),
        })
  }
  for (const [address, { change }] of unseen) found.set(address, { block: change.block })
  return found
}

function* candidates(history: History, likeliest?: PastVersion): Generator<PastVersion> {
  if (likeliest) yield likeliest
  const commits = history.commits()[Symbol.iterator]()
  const head = commits.next()
  if (!head.done) yield head.value
  yield* history.runs()
  yield* { [Symbol.iterator]: () => commits }
}

/** For files that are known to be those that were planned. */
export function referenceOf(model: RootModel): Reference {
  return { model, version: { label: 'the last plan', source: model.source, records: () => true } }
}

/** A binary plan holds its configuration, but no variable or data file. Those are sought in the history, and among today's. */
export function referenceAround(archived: RootModel, history: History, today: RootModel, plan: Plan): Reference | undefined {
  const files = new Map(Array.from(archived.configuration.files, ([name, { text }]) => [joinPath(today.options.root, name), text]))
  const namesIn = groupBy(files.keys(), (path) => joinPath(path, '..'))
  const isConfiguration = (name: string): boolean => /\.(tf|tofu)(\.json)?$/.test(name)
  const around = ({ source, records }: Omit<PastVersion, 'label'>): PastVersion => ({
    label: 'the earlier plan',
    records: (path) => files.has(path) || records(path),
    source: {
      ...source,
      read: (path) => files.get(path) ?? source.read(path),
      list(dir) {
        const held = namesIn.get(dir)?.map(baseNameOf)
        return held ? [...held, ...(source.list(dir) ?? []).filter((name) => !isConfiguration(name))].sort() : source.list(dir)
      },
    },
  })
  function* versions(): Generator<PastVersion> {
    const past = candidates(history)
    const newest = past.next()
    if (!newest.done) yield around(newest.value)
    yield around({ source: today.source, records: () => false })
    for (const version of past) yield around(version)
  }
  return nearestOf(versions(), today, plan)
}

/** Finds the files that a plan was made from: the newest version that gives it, or else the nearest. */
export function referenceIn(history: History, today: RootModel, plan: Plan, likeliest?: PastVersion): Reference | undefined {
  return nearestOf(candidates(history, likeliest), today, plan)
}

function nearestOf(past: Iterable<PastVersion>, today: RootModel, plan: Plan): Reference | undefined {
  const versions = new Versions(today)
  const tried: { version: PastVersion; model: RootModel; found: Map<string, Disagreement> }[] = []
  let best: (typeof tried)[number] | undefined
  let worse = 0
  for (const version of past) {
    const model = versions.modelOf(version.source)
    const found = disagreements(model, plan)
    if (found.size === 0) return { model, version }
    tried.push({ version, model, found })
    if (!best || found.size < best.found.size) best = tried.at(-1)
    else if (found.size > best.found.size) worse++
    if (worse === MAX_WORSE || tried.length === MAX_VERSIONS) break
  }
  if (!best) return undefined
  // What no version gives, today's included, is the form in which a provider keeps it.
  const all = [...tried.map(({ found }) => found), disagreements(today, plan)]
  const { version } = best
  // A file of which no old version is kept reads as it is today in all of them, edited or not.
  const isRecorded = [...today.dataFiles().named].every((path) => version.records(path) || today.source.read(path) === undefined)
  const isProviders = (part: string, { block, isStanding }: Disagreement): boolean =>
    isRecorded && isStanding === true && !block.split('.').includes(BUILT_IN) && all.every((found) => found.has(part))
  // The plan may have been given variables by flags, or by a file that Git ignores.
  const strays = new Set([...disagreements(best.model, plan, true)].flatMap(([part, each]) => (isProviders(part, each) ? [] : each.block)))
  return { model: best.model, version: best.version, strays }
}
