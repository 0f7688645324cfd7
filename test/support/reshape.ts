import { rangeOf, spanning } from '../../src/core/hcl/source'
import type { RootModel } from '../../src/core/model/root-model'
import type { Reshaping } from '../../src/core/results/refactoring'

/** The range from the first block with one of these names to the last. A name is a block's last label, or else its type. */
export function blocksNamed(model: RootModel, filename: string, ...names: string[]): Reshaping['range'] {
  const blocks = model.parsed.get(filename)!.body.blocks.filter(({ type, labels }) => names.includes(labels.at(-1) ?? type))
  return rangeOf(spanning(blocks[0], blocks.at(-1)!))
}

export const data = (name: string, ...lines: string[]) =>
  `resource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`
