import { unlessUnreadable } from '../../core/eval/data-files'
import type { RootModel } from '../../core/model/root-model'
import { namesSecret } from '../../core/secrets/in-source'
import { MASK } from '../../core/secrets/secrets'
import type { RunExtent, RunRecord } from '../store/runs'
import { reachOf } from './reach'

const MAX_DATA_FILE = 2 ** 20
const MAX_DATA_FILES = 2 ** 23

/** What is stored of the files that a run planned. */
export function recordOf(model: RootModel): Pick<RunRecord, 'sources'> & { extent: RunExtent } {
  const { files, searchedDirs } = reachOf(model)
  const parsed = new Set([...model.configuration.files.keys(), ...model.inputs.files.map(({ name }) => name)])
  const extent: RunExtent = { absent: [], withheld: [], searchedDirs }
  const data = new Map<string, string>()
  let room = MAX_DATA_FILES
  for (const file of new Set(files)) {
    if (parsed.has(file)) continue
    const { text } = unlessUnreadable(() => ({ text: model.source.read(file) })) ?? { text: '\0' }
    if (text === undefined) extent.absent.push(file)
    else if (text.length > Math.min(MAX_DATA_FILE, room) || /[\0\uFFFD]/.test(text) || /\.tfstate\b/.test(file)) extent.withheld.push(file)
    else {
      data.set(file, text)
      room -= text.length
    }
  }
  const sources = model.maskedSources(data).filter(([file, masked]) => {
    const isWithheld = data.has(file) && mayShowSecret(masked)
    if (isWithheld) extent.withheld.push(file)
    return !isWithheld
  })
  return { sources, extent }
}

/** Masking follows what the root reads, and a data file can hold more than that, such as the passwords of other roots. */
export function mayShowSecret(masked: string): boolean {
  if (masked.includes('PRIVATE KEY-----')) return true
  const [header = '', firstRow = ''] = masked.split('\n', 2)
  const columns = /^[\w\s",-]+$/.test(header) && header.includes(',') ? header.split(',') : []
  const cells = firstRow.split(',')
  const assignments = [
    ...columns.map((name, index) => [name, cells[index] ?? '']),
    ...Array.from(masked.matchAll(/(?<![\w-])([\w-]+)["']?[ \t]*[:=](?=(.{0,16}))/g), ([, name, value]) => [name, value]),
  ]
  return assignments.some(([name = '', value = '']) => {
    const snakeCased = name.replace(/[\s"]/g, '').replace(/(?<=[a-z])(?=[A-Z])|-/g, '_')
    return namesSecret(snakeCased) && !value.includes(MASK) && !/^\s*["']?\$\{/.test(value)
  })
}
