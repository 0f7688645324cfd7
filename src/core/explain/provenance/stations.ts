import { cached } from '../../base/collections'
import { dataFile } from '../../eval/data-files'
import type { Evaluator } from '../../eval/evaluator'
import { holdsSecret } from '../../eval/marks'
import { HIDDEN, type Control, type Owner, type Remark, type Source, type Trace } from '../../eval/trace'
import { traceOf } from '../../eval/value'
import { walk, type Walker } from '../../eval/walk'
import { encloses, type SourceFile, type Span } from '../../hcl/source'
import { spanKey } from '../reason'
import { behindResource, type Behind } from './resources'

export type ChoiceRemark = Extract<Remark, { span: Span }>

/** One step of a value's story, before it is worded: all that one declaration, choice or resource adds to the value. */
export interface Station {
  address: string
  /** Missing for a resource. */
  owner?: Owner | undefined
  file?: SourceFile | undefined
  /** What it holds was overridden by, or repeats, another value. */
  lost?: 'overrides' | 'repeats' | undefined
  /** A secret lies between it and the use. */
  isHidden: boolean
  references: Set<Span>
  sources: Source[]
  choices: ChoiceRemark[]
  resource?: Behind
  /** The stations that it takes from. */
  inputs: Set<Station>
}

export const newStation = (address: string, more: Partial<Station> = {}): Station => ({
  address,
  isHidden: false,
  references: new Set(),
  sources: [],
  choices: [],
  inputs: new Set(),
  ...more,
})

interface At {
  station: Station
  isHidden: boolean
  lost?: Station['lost']
}

export interface Survey {
  /** Instances of one declaration share a station. */
  byBlock: boolean
  /** Follow every argument of a resource that the provider worked an attribute out for. */
  allArguments: boolean
}

/** The stations of a trace, each after those that it takes from. */
export function stationsOf(evaluator: Evaluator, trace: Trace, { byBlock, allArguments }: Survey): Station[] {
  const use = newStation('')
  const stations = new Map<string, Station>()
  const seen = new Set<object>()
  /** What chose a value is followed after the value itself, and what lost last of all, so that a shared origin is told as a part. */
  const pending: [Trace, At][] = [[trace, { station: use, isHidden: false }]]
  const choosers: (() => [Trace, At])[] = []
  const losers: [Trace, At][] = []
  const nameOf = (owner: Owner): string => (byBlock ? owner.block : owner.address)
  const keyOf = (owner: Owner, file: SourceFile, lost: At['lost']): string => `${lost} ${nameOf(owner)} ${file.name}`

  function link(at: At, station: Station): Station {
    if (station !== at.station) at.station.inputs.add(station)
    station.isHidden ||= at.isHidden
    return station
  }

  function stationAt(owner: Owner, span: Span, at: At): Station {
    const [choice] = at.station.choices
    if (choice && encloses(choice.span, span)) return at.station
    const { file } = span
    const make = (): Station => newStation(nameOf(owner), { owner, file, lost: at.lost })
    return link(at, cached(stations, keyOf(owner, file, at.lost), make))
  }

  function choiceAt(remark: ChoiceRemark, at: At): At {
    const { owner, span } = remark
    const station = cached(stations, `${nameOf(owner)} ${spanKey(span)}`, () => newStation(nameOf(owner), { owner, file: span.file }))
    station.choices.push(remark)
    return { ...at, station: link({ ...at, station: stations.get(keyOf(owner, span.file, at.lost)) ?? at.station }, station) }
  }

  /** False where the value's own origins would give away a secret that chose it. */
  function passControl(control: Control, at: At): boolean {
    const { remark } = control
    if (!seen.has(control)) {
      seen.add(control)
      if (remark && 'lost' in remark) losers.push([traceOf(remark.lost), { ...at, lost: remark.kind }])
      else choosers.push(() => [remark && 'gave' in remark ? traceOf(remark.gave) : control.trace, remark ? choiceAt(remark, at) : at])
    }
    return !(remark && 'gave' in remark && holdsSecret(remark.gave))
  }

  function arriveAtResource(source: Extract<Source, { kind: 'attribute' | 'instances' }>, at: At): void {
    const behind = behindResource(evaluator, source, allArguments)
    const address = byBlock ? behind.block : behind.address
    const station = link(
      at,
      cached(stations, `${source.kind} ${address}`, () => newStation(address, { resource: behind })),
    )
    station.sources.push(source)
    for (const inner of behind.traces()) pending.push([inner, { ...at, station }])
  }

  const walker: Walker<At> = {
    pass(next, at) {
      if (next.kind === 'marking') return (next.adds ?? 0) & HIDDEN ? { ...at, isHidden: true } : at
      if (next.kind === 'control') return passControl(next, at) ? at : undefined
      const station = stationAt(next.owner, next.span, at)
      station.references.add(next.span)
      return station === at.station ? at : { ...at, station }
    },
    arrive(source, at) {
      if (source.kind === 'attribute' || source.kind === 'instances') return arriveAtResource(source, at)
      const station = stationAt(source.owner, source.span, at)
      if (source.kind !== 'file') return void station.sources.push(source)
      station.references.add(source.span)
      const file = dataFile(source.path, (evaluator.files.textAt(source.path) ?? '').replace(/^\uFEFF/, ''))
      stationAt(source.owner, { file, start: 0, end: 0 }, { ...at, station }).sources.push(source)
    },
  }

  for (let [followed, chosen, lost] = [0, 0, 0]; ;) {
    const next = followed < pending.length ? pending[followed++] : chosen < choosers.length ? choosers[chosen++]?.() : losers[lost++]
    if (!next) return inReadingOrder(use).slice(0, -1)
    walk(next[0], next[1], walker, seen)
  }
}

function inReadingOrder(last: Station): Station[] {
  const ordered: Station[] = []
  const entered = new Set([last])
  const stack = [{ station: last, inputs: last.inputs.values() }]
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const input = top.inputs.next().value
    if (!input) {
      ordered.push(top.station)
      stack.pop()
    } else if (!entered.has(input)) {
      entered.add(input)
      stack.push({ station: input, inputs: input.inputs.values() })
    }
  }
  return ordered
}
