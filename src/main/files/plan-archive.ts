import { posix } from 'node:path'
import { BinaryReader } from '@bufbuild/protobuf/wire'
import { unzipSync } from 'fflate'
import { UserError } from '../../core/base/errors'
import { isAbsolutePath, joinPath } from '../../core/base/paths'
import type { Flavour } from '../../core/base/version'
import type { FileSource } from '../../core/config/types'
import { timestampOf } from '../../core/plan/read'
import { checkPlanSize } from './plan-file'
import { decodeText } from './text'

const MAX_SOURCE_MEGABYTES = 256
const ENTRY = /^tfconfig\/m-([^/]*)\/([^/\\]+)$/

const LOCK_FILE = '.terraform.lock.hcl'
const LOCKED_PROVIDER = /^provider\s+"([^"]+)"\s*\{\s*version\s*=\s*"([^"]+)"/gm
/** Field numbers of `Plan.backend` and `Backend.workspace` in the plan's protocol buffer. */
const WORKSPACE_FIELD = [13, 3]

/** What a binary plan says of itself, which takes no Terraform to read. */
export interface PlanArchive {
  bytes: Uint8Array
  /** The configuration that it was made from, by path from its root module, laid out as `init` leaves it. */
  files: Map<string, string>
  workspace: string | undefined
  /** The program that made it. */
  flavour: Flavour | undefined
  /** Whether a lock file selects each of its providers, at the same version. */
  isLockedBy(lockFile: string): boolean
  /** Both forms record when the plan was made, which tells JSON that was left over from an earlier plan. */
  checkSamePlan(json: string): void
}

function sourceIn(entries: Record<string, Uint8Array>): Map<string, string> {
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
}

function fieldOf(message: Uint8Array | undefined, wanted: number): Uint8Array | undefined {
  const reader = new BinaryReader(message ?? new Uint8Array())
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag()
    if (field === wanted) return reader.bytes()
    reader.skip(type, field)
  }
  return undefined
}

const providersIn = (lockFile: string): string[] => [...lockFile.matchAll(LOCKED_PROVIDER)].map(([, name, version]) => `${name} ${version}`)

function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  let [sourceSize, planSize] = [0, 0]
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (name === 'tfplan') checkPlanSize((planSize += originalSize))
      else if (name !== LOCK_FILE && !name.startsWith('tfconfig/')) return false
      else if ((sourceSize += originalSize) > MAX_SOURCE_MEGABYTES * 2 ** 20)
        throw new UserError(`The plan holds more than ${MAX_SOURCE_MEGABYTES} MB of source.`, 'Use its JSON with a checkout.')
      return true
    },
  })
}

export function readArchive(bytes: Uint8Array): PlanArchive {
  try {
    const { tfplan = new Uint8Array(), [LOCK_FILE]: lockBytes = new Uint8Array(), ...source } = unzip(bytes)
    const lockFile = decodeText(lockBytes)
    const workspace = WORKSPACE_FIELD.reduce<Uint8Array | undefined>(fieldOf, tfplan)
    const providers = providersIn(lockFile)
    return {
      bytes,
      files: sourceIn(source),
      workspace: workspace && decodeText(workspace),
      // Each program writes the plan's lock file afresh, under a comment that names it.
      flavour: (['terraform', 'tofu'] as const).find((flavour) => lockFile.includes(`"${flavour} init"`)),
      isLockedBy: (other) => providers.length > 0 && providers.every((provider) => providersIn(other).includes(provider)),
      checkSamePlan(json) {
        const timestamp = timestampOf(json)
        if (timestamp === undefined || Buffer.from(tfplan).includes(timestamp)) return
        throw new UserError(
          'The JSON is of another plan than the binary file.',
          'Make it again with: terraform show -json PLAN > PLAN.json',
        )
      },
    }
  } catch (error) {
    if (error instanceof UserError) throw error
    throw new UserError('This zip file is damaged, or is not a Terraform plan.', 'Make a plan with: terraform plan -out=tfplan')
  }
}

export function archiveSource(files: Map<string, string>): FileSource {
  return {
    list(dir) {
      const names = [...files.keys()].filter((file) => posix.dirname(file) === dir).map((file) => posix.basename(file))
      return names.length > 0 ? names : undefined
    },
    read: (file) => files.get(file),
    relative: (absolute) => absolute,
    folders() {
      throw new Error('A plan file holds only configuration, so its folders cannot be searched.')
    },
    identify: (dir) => dir,
  }
}
