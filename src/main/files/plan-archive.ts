import { posix } from 'node:path'
import { unzipSync } from 'fflate'
import { UserError } from '../../core/base/errors'
import { isAbsolutePath, joinPath } from '../../core/base/paths'
import type { FileSource } from '../../core/config/types'
import { parsePlanDocument } from '../../core/plan/read'
import { decodeText } from './text'

const MAX_SOURCE_MEGABYTES = 256
const ENTRY = /^tfconfig\/m-([^/]*)\/([^/\\]+)$/

/** The configuration that a binary plan was made from, by path from its root module, laid out as `init` leaves it. */
export function sourceInPlan(bytes: Uint8Array): Map<string, string> {
  let size = 0
  try {
    const entries = unzipSync(bytes, {
      filter: ({ name, originalSize }) => name.startsWith('tfconfig/') && (size += originalSize) <= MAX_SOURCE_MEGABYTES * 2 ** 20,
    })
    if (size > MAX_SOURCE_MEGABYTES * 2 ** 20)
      throw new UserError(`The plan holds more than ${MAX_SOURCE_MEGABYTES} MB of source.`, 'Use its JSON with a checkout.')
    const records = JSON.parse(decodeText(entries['tfconfig/modules.json'] ?? new Uint8Array())) as { Key: string; Dir: string }[]
    const Modules = records.map((record) => ({
      ...record,
      Dir: isAbsolutePath(record.Dir) ? `.terraform/modules/${encodeURIComponent(record.Key)}` : record.Dir,
    }))
    const dirs = new Map(Modules.map(({ Key, Dir }) => [Key, Dir]))
    const files = new Map([['.terraform/modules/modules.json', JSON.stringify({ Modules })]])
    for (const [name, content] of Object.entries(entries)) {
      const [, key = '-', filename] = ENTRY.exec(name) ?? []
      const dir = dirs.get(key)
      if (dir !== undefined && filename) files.set(joinPath(dir, filename), decodeText(content))
    }
    return files
  } catch (error) {
    if (error instanceof UserError) throw error
    throw new UserError('This zip file is damaged, or is not a Terraform plan.', 'Make a plan with: terraform plan -out=tfplan')
  }
}

/** Both forms record when the plan was made, which tells JSON that was left over from an earlier plan. */
export function checkSamePlan(bytes: Uint8Array, json: string): void {
  const { timestamp } = parsePlanDocument(json)
  const { tfplan } = unzipSync(bytes, { filter: ({ name }) => name === 'tfplan' })
  if (timestamp === undefined || Buffer.from(tfplan ?? []).includes(timestamp)) return
  throw new UserError('The JSON is of another plan than the binary file.', 'Make it again with: terraform show -json PLAN > PLAN.json')
}

export function archiveSource(files: Map<string, string>): FileSource {
  return {
    list(dir) {
      const names = [...files.keys()].filter((file) => posix.dirname(file) === dir).map((file) => posix.basename(file))
      return names.length > 0 ? names : undefined
    },
    read: (file) => files.get(file),
    relative: (absolute) => absolute,
    identify: (dir) => dir,
  }
}
