import { existsSync } from 'node:fs'
import path from 'node:path'
import { RootModel } from '../../core/model/root-model'
import { archiveSource, checkSamePlan, sourceInPlan } from '../files/plan-archive'
import { readPlanFile } from '../files/plan-file'
import { decodeText } from '../files/text'
import { convertPlan } from '../terraform/convert'

/** Reads a binary plan with the source that it holds. Where Terraform cannot convert it, the JSON beside it is used. */
export async function openBinaryPlan(bytes: Buffer, file: string, chdir: string): Promise<{ model: RootModel; json: string }> {
  const source = archiveSource(sourceInPlan(bytes))
  const json = await convertPlan(bytes, path.resolve(chdir), process.env).catch(async (error: unknown) => {
    const { dir, name } = path.parse(file)
    const beside = [`${file}.json`, path.join(dir, `${name}.json`)].find((candidate) => existsSync(candidate))
    if (!beside) throw error
    return decodeText(await readPlanFile(beside))
  })
  checkSamePlan(bytes, json)
  const flavour = json.includes('"registry.opentofu.org/') ? 'tofu' : 'terraform'
  return { model: new RootModel(source, { root: '.', flavour }), json }
}
