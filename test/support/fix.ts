import { Trials } from '../../src/core/fix/trials'
import { RootModel } from '../../src/core/model/root-model'
import { diskSource } from '../../src/main/files/disk'
import { findBinary } from '../../src/main/terraform/binary'
import { plan } from '../../src/main/terraform/runner'
import { editedFolder } from './explain'
import { terraform, writeFiles } from './terraform'

/** Makes every offered fix whose id starts with `prefix` in an initialised folder, and has real Terraform plan the result. */
export async function fixIn(dir: string, prefix: string) {
  const invocation = { binary: await findBinary(dir, process.env), dir, env: process.env }
  await terraform(dir, 'get')
  await terraform(dir, 'fmt', '-recursive')
  const trials = new Trials(new RootModel(diskSource(dir), { root: '.', flavour: invocation.binary.flavour }), await plan(invocation))
  const attempt = trials.attempt(trials.offers.map(({ id }) => id).filter((id) => id.startsWith(prefix)))
  if (!attempt) throw new Error(`No fix for ${prefix} among: ${trials.offers.map(({ id }) => id).join(', ')}`)
  const texts = Object.fromEntries(attempt.files.map(({ path, after }) => [path, after]))
  writeFiles(dir, texts)
  const proof = trials.prove(attempt, await plan(invocation))
  const unformatted = await terraform(dir, 'fmt', '-recursive')
  return { dir, proof, texts, offers: attempt.offers, unformatted }
}

/** The same, after applying the old version of files in which `«old|new»` marks each edit. */
export async function tryFix(marked: string | Record<string, string>, prefix: string) {
  return fixIn(await editedFolder(marked), prefix)
}
