import { existsSync } from 'node:fs'
import path from 'node:path'
import { UserError } from '../../core/base/errors'
import type { Diagnostic } from '../../core/base/range'
import type { Flavour } from '../../core/base/version'
import { isTofuOnly, moduleFiles } from '../../core/config/module-files'
import type { RootOptions } from '../../core/config/options'
import type { FileSource } from '../../core/config/types'
import type { LoadedRoot } from '../../core/model/loaded-root'
import { diskSource } from '../files/disk'
import { withEnvironment } from '../files/environment'
import { journalIn } from '../files/journal-path'
import { messageOf } from '../problem'

export interface CommonOptions {
  chdir: string
  json?: boolean
}

function listRoot(source: FileSource, dir: string): string[] {
  let names: string[] | undefined
  try {
    names = source.list('.')
  } catch (error) {
    throw new UserError(`${dir} cannot be read.`, messageOf(error))
  }
  if (!names) throw new UserError(`There is no folder at ${dir}.`, 'Name a root module with -C DIR.')
  if (moduleFiles(names, 'tofu').length > 0) return names
  if (names.includes('terragrunt.hcl')) {
    throw new UserError(
      `${dir} is a Terragrunt unit, whose configuration is generated.`,
      'Run terragrunt init, then use -C on the module it puts under .terragrunt-cache.',
    )
  }
  throw new UserError(`There are no .tf files in ${dir}.`, 'Name a root module with -C DIR.')
}

/** For a command that runs no binary: the one that the user named, else what the folder shows. */
function likelyFlavour(source: FileSource, names: string[]): Flavour {
  const named = path.basename(process.env.WHYFORM_TERRAFORM ?? '')
  if (/tofu|terraform/.test(named)) return named.includes('tofu') ? 'tofu' : 'terraform'
  const usesTofu = names.some(isTofuOnly) || source.read('.terraform.lock.hcl')?.includes('registry.opentofu.org')
  return usesTofu ? 'tofu' : 'terraform'
}

/** What the root module that the options name is loaded from. */
export function findRoot({ chdir }: CommonOptions, options: Partial<RootOptions> = {}): [FileSource, RootOptions] {
  const folder = path.resolve(chdir)
  const source = diskSource(folder)
  const names = listRoot(source, chdir)
  if (existsSync(journalIn(folder)))
    console.error('Warning: A fix was interrupted, and may be half written. Run whyform fix --write to finish it.')
  return [source, withEnvironment(folder, { root: '.', flavour: likelyFlavour(source, names), ...options }, process.env)]
}

/** Syntax errors, and a warning for each module that cannot be seen into. */
export function sourceDiagnostics(model: LoadedRoot): Diagnostic[] {
  const { diagnostics, missingModules } = model
  const detail = 'What it holds is left out. Run terraform init to install it.'
  return [
    ...diagnostics,
    ...missingModules.map(({ address, range }): Diagnostic => ({
      severity: 'warning',
      summary: `${address} is not installed`,
      detail,
      range,
    })),
  ]
}
