import path from 'node:path'
import type { RootOptions, VariableInput } from '../../core/config/options'
import type { OutputRead } from '../../core/results/root-map'
import { relativePath } from '../files/disk'

/** A root's variables, with their files named from `top` and no longer from `folder`. */
export function inputsFrom(top: string, folder: string, { inputs = [] }: RootOptions): VariableInput[] {
  return inputs.map((input) => (input.kind === 'file' ? { ...input, path: relativePath(top, path.resolve(folder, input.path)) } : input))
}

/** The way from `folder` to what the survey names from `top`. */
export function localName(folder: string, top: string, name: string): string {
  return relativePath(folder, path.join(top, name)) || '.'
}

export function localReads(folder: string, top: string, reads: OutputRead[]): OutputRead[] {
  return reads.map(({ name, ranges }) => ({
    name,
    ranges: ranges.map((range) => ({ ...range, filename: localName(folder, top, range.filename) })),
  }))
}
