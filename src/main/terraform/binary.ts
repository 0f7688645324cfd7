import path from 'node:path'
import which from 'which'
import type { Flavour } from '../../core/base/version'
import { PRODUCT_NAMES } from '../../core/base/words'
import { isInside, realLocation } from '../files/location'
import { ProblemError } from '../problem'

export interface Binary {
  /** Absolute. */
  path: string
  /** Judged by its name; `version` knows for certain. */
  flavour: Flavour
}

function flavourOf(file: string): Flavour {
  return path.basename(file).includes('tofu') ? 'tofu' : 'terraform'
}

/** The first on PATH that is outside `folder`, so that no repository can supply it. */
export async function findProgram(name: string, folder: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const repository = realLocation(path.resolve(folder))
  // Each directory is asked in turn, because a search of PATH starts in the working directory on Windows.
  for (const entry of (env.PATH ?? env.Path ?? '').split(path.delimiter)) {
    const directory = entry.replace(/^"(.*)"$/, '$1')
    const file = path.isAbsolute(directory) && (await which(path.join(directory, name), { nothrow: true }))
    if (file && !isInside(repository, realLocation(directory))) return file
  }
  return undefined
}

/** `WHYFORM_TERRAFORM`, else the first on PATH that is outside `folder`. It runs nothing. */
export async function findBinary(folder: string, env: NodeJS.ProcessEnv, preference: Flavour | 'auto' = 'auto'): Promise<Binary> {
  const search = (name: string): Promise<string | undefined> => findProgram(name, folder, env)
  const chosen = env.WHYFORM_TERRAFORM
  if (chosen && (preference === 'auto' || preference === flavourOf(chosen))) {
    const file = path.basename(chosen) === chosen ? await search(chosen) : await which(path.resolve(chosen), { nothrow: true })
    if (file) return { path: file, flavour: flavourOf(chosen) }
    throw new ProblemError({
      code: 'no-terraform',
      title: `WHYFORM_TERRAFORM names ${chosen}, which is not a program`,
      advice: 'Set it to the path of terraform or tofu, or unset it to search PATH.',
    })
  }

  const flavours: Flavour[] = preference === 'auto' ? ['terraform', 'tofu'] : [preference]
  for (const flavour of flavours) {
    const file = await search(flavour)
    if (file) return { path: file, flavour }
  }
  throw new ProblemError({
    code: 'no-terraform',
    title: preference === 'auto' ? 'Neither Terraform nor OpenTofu is on PATH' : `${PRODUCT_NAMES[preference]} is not on PATH`,
    advice: 'Install it, or set WHYFORM_TERRAFORM to its path. The graph works without it.',
    remedy: preference === 'auto' ? 'plan' : 'settings',
  })
}
