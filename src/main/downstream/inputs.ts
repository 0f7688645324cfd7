import path from 'node:path'
import type { RootOptions, VariableInput } from '../../core/config/options'
import { relativePath } from '../files/disk'

/** A root's variables, with their files named from `top` and no longer from `folder`. */
export function inputsFrom(top: string, folder: string, { inputs = [] }: RootOptions): VariableInput[] {
  return inputs.map((input) => (input.kind === 'file' ? { ...input, path: relativePath(top, path.resolve(folder, input.path)) } : input))
}
