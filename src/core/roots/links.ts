import { append } from '../base/collections'
import { joinPath } from '../base/paths'
import { listOf } from '../base/words'
import { rangeOf, textOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { RootLink } from '../results/root-map'
import { readingsOf, type Reading } from './readings'
import { HOLE, mayEqual, workspaceNamed, type Store } from './state-address'
import { writerOf, type Writer } from './writer'

type Match = Pick<RootLink, 'root' | 'candidates' | 'workspace' | 'match' | 'why'>

interface Fit {
  writer: Writer
  workspace: string
  doubts: string[]
}

const SETTING = /(?:#|\/\/|"\/\/"\s*:\s*")[ \t]*whyform:reads[ \t]+([^\r\n"]+)/g

const unmatched = (why: string | null, candidates: string[] = []): Match => ({
  root: null,
  candidates,
  workspace: null,
  match: 'none',
  why,
})

/** What a comment in the block, or directly above it, says: `whyform:reads DIR`, or `KEY=DIR` for one instance. */
function settingOf({ resource: { span }, key }: Reading): string | undefined {
  const before = span.file.text.slice(0, span.start).split('\n').slice(0, -1)
  const above = before.slice(before.findLastIndex((line) => !/^\s*(#|\/\/)/.test(line)) + 1)
  const said = Array.from([...above, textOf(span)].join('\n').matchAll(SETTING), ([, text = '']) => text.trim())
  const own = key === undefined ? undefined : said.find((text) => text.startsWith(`${key}=`))
  return own?.slice(`${key}=`.length) ?? said.find((text) => !text.includes('='))
}

function fitOf(writer: Writer, asked: Store, state: string): Fit | undefined {
  const { store, root } = writer
  if (store?.kind !== asked.kind) return undefined
  if (!Object.entries(store.container).every(([name, text]) => mayEqual(text, asked.container[name] ?? HOLE))) return undefined
  const workspace = workspaceNamed(store, state)
  if (workspace === undefined) return undefined
  const openIn = ({ container, setting }: Store, name: string): string[] =>
    Object.entries({ ...container, [setting]: name }).flatMap(([label, text]) => (text.includes(HOLE) ? [label] : []))
  const [left, uncomputed] = [openIn(store, store.isTagged ? '' : (store.fixed ?? store.around?.join('') ?? '')), openIn(asked, state)]
  const doubts = [
    ...(store.isTagged ? [`${root} does not name its workspaces`] : []),
    ...(left.length > 0 ? [`the backend of ${root} does not give its ${listOf(left, 3)}`] : []),
    ...(uncomputed.length > 0 ? [`the source does not decide the ${listOf(uncomputed, 3)} that is asked for`] : []),
  ]
  // A cloud block's workspace has the same name on both sides.
  return { writer, workspace: writer.backend === 'cloud' ? state : workspace, doubts }
}

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []

/** How much speaks for a fit that the settings do not decide: the state's name, the outputs, then the folder's name. 0 is too little. */
function evidenceFor({ writer: { root, store, outputs } }: Fit, reading: Reading, reader: string): number {
  const own = store?.fixed ?? store?.around?.join('') ?? HOLE
  const isNamed = [own, reading.state].every((name) => name.replaceAll(HOLE, '').replace('.tfstate', '') !== '')
  const declaresAll = reading.outputs.every(({ name }) => outputs.has(name))
  const words = new Set(wordsOf(`${reading.state} ${reading.address}`))
  const hints = wordsOf(root).filter((word) => words.has(word)).length
  const isHinted = wordsOf(root.split('/').at(-1) ?? '').some((word) => words.has(word))
  if (!isNamed && !(declaresAll && (reading.outputs.length > 0 || isHinted))) return 0
  const isSibling = joinPath(root, '..') === joinPath(reader, '..')
  return 1 + (isNamed ? 1000 : 0) + (declaresAll ? 100 : 0) + 2 * hints + Number(isSibling)
}

/** The roots, indexed so that a reading which is fully known is compared with few of them. */
class Writers {
  readonly #all: Map<string, Writer>
  readonly #byState = new Map<string, Writer[]>()
  readonly #unindexed: Writer[] = []

  constructor(writers: Writer[]) {
    this.#all = new Map(writers.map((writer) => [writer.root, writer]))
    for (const writer of writers) {
      const fixed = writer.store?.fixed
      if (fixed === undefined || fixed.includes(HOLE)) this.#unindexed.push(writer)
      else append(this.#byState, fixed, writer)
    }
  }

  match(reading: Reading, reader: string): Match {
    const { store, state, isHidden } = reading
    const shown = (workspace: string | undefined): string | null =>
      workspace === undefined || workspace.includes(HOLE) || (isHidden && workspace !== 'default') ? null : workspace
    const fitsAmong = (writers: Iterable<Writer>): Fit[] => [...writers].flatMap((writer) => (store && fitOf(writer, store, state)) ?? [])
    const setting = settingOf(reading)
    if (setting === 'none') return { ...unmatched(null), match: 'set' }
    if (setting !== undefined) {
      const writer = this.#all.get(joinPath(reader, setting))
      if (!writer) return unmatched(`its whyform:reads comment names ${joinPath(reader, setting)}, which is not a root`)
      return { root: writer.root, candidates: [], workspace: shown(fitsAmong([writer])[0]?.workspace), match: 'set', why: null }
    }
    if (!store)
      return unmatched(
        reading.backend.includes(HOLE) ? 'its backend is not known' : `states in the ${reading.backend} backend are not matched`,
      )
    const isCertain = ({ doubts }: Fit): boolean => doubts.length === 0
    const direct = fitsAmong([...(this.#byState.get(state) ?? []), ...this.#unindexed]).filter(isCertain)
    const fits = direct.length > 0 ? direct : fitsAmong(this.#all.values())
    const others = fits.filter(({ writer }) => writer.root !== reader)
    const scores = others.map((fit) => evidenceFor(fit, reading, reader))
    const top = Math.max(1, ...scores)
    const best = fits.some(isCertain) ? fits.filter(isCertain) : others.filter((_, index) => scores[index] === top)
    const [fit] = best
    if (!fit) return unmatched('no root here is known to write that state')
    const roots = best.map(({ writer }) => writer.root)
    if (best.length > 1) return unmatched(`${listOf(roots, 3)} fit equally well`, roots)
    const why = fit.doubts.join(', and ') || null
    return { root: fit.writer.root, candidates: [], workspace: shown(fit.workspace), match: why ? 'guess' : 'certain', why }
  }
}

/** Which root each `terraform_remote_state` and `tfe_outputs` reads. The models share one `FileSource`, at the top of the repository. */
export function linksAmong(models: RootModel[]): RootLink[] {
  const writers = new Writers(models.map(writerOf))
  return models.flatMap((model) => {
    const reader = model.configuration.root.definition.dir
    return readingsOf(model).map((reading) => {
      const { address, key = null, resource, outputs } = reading
      return { reader, address, key, range: rangeOf(resource.header), ...writers.match(reading, reader), outputs }
    })
  })
}
