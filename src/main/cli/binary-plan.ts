import { existsSync } from 'node:fs'
import path from 'node:path'
import { RootModel } from '../../core/model/root-model'
import { archiveSource, readArchive } from '../files/plan-archive'
import { readPlanFile } from '../files/plan-file'
import { decodeText } from '../files/text'
import { convertPlan } from '../terraform/convert'
import type { PlanCommandOptions } from './plan-options'

/** Reads a binary plan with the source that it holds. Where Terraform cannot convert it, the JSON beside it is used. */
export async function openBinaryPlan(
  bytes: Buffer,
  file: string,
  { chdir, flags }: PlanCommandOptions,
): Promise<{ model: RootModel; json: string }> {
  const archive = readArchive(bytes)
  const json = await convertPlan(archive, path.resolve(chdir), process.env, { flags }).catch(async (error: unknown) => {
    const { dir, name } = path.parse(file)
    const beside = [`${file}.json`, path.join(dir, `${name}.json`)].find((candidate) => existsSync(candidate))
    if (!beside) throw error
    return decodeText(await readPlanFile(beside))
  })
  archive.checkSamePlan(json)
  const flavour = archive.flavour ?? 'terraform'
  return { model: new RootModel(archiveSource(archive.files), { root: '.', flavour, workspace: archive.workspace }), json }
}
