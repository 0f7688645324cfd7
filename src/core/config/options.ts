import { joinPath } from '../base/paths'
import type { Flavour } from '../base/version'

/** One value from outside the workspace's own `.tfvars` files. Later inputs win. */
export type VariableInput =
  | { kind: 'environment'; name: string; text: string }
  | { kind: 'flag'; name: string; text: string }
  /** Relative to the opened folder. */
  | { kind: 'file'; path: string }

export interface RootOptions {
  /** The root module, relative to the opened folder; `.` for the folder itself. */
  root: string
  flavour: Flavour
  /** `TF_DATA_DIR`, relative to the opened folder. Defaults to `.terraform` in the root module. */
  dataDir?: string
  workspace?: string
  inputs?: VariableInput[]
  /** Reads an installed module even where the call asks for another source. */
  takesAnyInstalled?: boolean
}

/** Whether a `-var-file` option names this file. */
export function isChosenFile({ inputs = [] }: RootOptions, name: string | undefined): boolean {
  return inputs.some((input) => input.kind === 'file' && joinPath(input.path) === name)
}
