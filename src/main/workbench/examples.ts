import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import path from 'node:path'
import * as z from 'zod/mini'
import type { Example } from '../../shared/api'
import { unlessMissing } from '../files/disk'
import { realLocation } from '../files/location'

const manifestSchema = z.object({
  order: z.number(),
  title: z.string(),
  description: z.string(),
  invitation: z.optional(z.object({ text: z.string(), first: z.optional(z.string()), file: z.string(), select: z.string() })),
  downloadsProviders: z.optional(z.boolean()),
})

function manifestOf(examplesDir: string, id: string): z.infer<typeof manifestSchema> | undefined {
  return unlessMissing(() => manifestSchema.parse(JSON.parse(readFileSync(path.join(examplesDir, id, 'example.json'), 'utf8'))))
}

/** Such an example is initialised only on request. */
export function downloadsProviders(examplesDir: string, id: string): boolean {
  return manifestOf(examplesDir, id)?.downloadsProviders === true
}

export function listExamples(examplesDir: string): Example[] {
  const manifests = (unlessMissing(() => readdirSync(examplesDir)) ?? []).flatMap((id) => {
    const manifest = manifestOf(examplesDir, id)
    return manifest ? [{ id, ...manifest }] : []
  })
  return manifests
    .sort((a, b) => a.order - b.order)
    .map(({ id, title, description, invitation }) => ({ id, title, description, invitation }))
}

/** The example that a folder is the scratch copy of. `folder` has its links resolved. */
export function exampleIdOf(home: string, folder: string): string | undefined {
  return path.dirname(folder) === realLocation(scratchRoot(home)) ? path.basename(folder) : undefined
}

/** The recorded plan of the example that `folder` is a copy of, and the configuration that it was made from. */
export function recordingFor(examplesDir: string, home: string, folder: string): { bytes: Uint8Array; folder: string } | undefined {
  const id = exampleIdOf(home, folder)
  if (id === undefined) return undefined
  const example = path.join(examplesDir, id)
  return unlessMissing(() => ({ bytes: readFileSync(path.join(example, 'plan.json')), folder: path.join(example, 'config') }))
}

export function scratchRoot(home: string): string {
  return path.join(home, 'examples')
}

/** The example's scratch copy. One that exists is kept, along with whatever the user did to it. */
export async function scratchCopy(examplesDir: string, home: string, id: string): Promise<string> {
  const copy = path.join(scratchRoot(home), id)
  if (existsSync(copy)) return copy
  await mkdir(scratchRoot(home), { recursive: true, mode: 0o700 })
  const unfinished = await mkdtemp(`${copy}-`)
  try {
    await cp(path.join(examplesDir, id, 'config'), unfinished, { recursive: true })
    await rename(unfinished, copy)
  } catch (error) {
    await rm(unfinished, { recursive: true, force: true })
    // Another window may have made it first.
    if (!existsSync(copy)) throw error
  }
  return copy
}
