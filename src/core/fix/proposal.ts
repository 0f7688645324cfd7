import type { Facts } from '../explain/facts'
import type { RootModel } from '../model/root-model'
import type { FixOffer } from '../results/fix'
import type { TextEdit } from './edits'

export interface Preparation {
  edits: TextEdit[]
  changesBehaviour: boolean
  caveats: string[]
}

export interface Proposal extends FixOffer {
  /** The work, which is put off because offers are listed on every edit. `undefined` when the source does not allow it after all. */
  prepare(): Preparation | undefined
}

export interface FixContext {
  model: RootModel
  /** Present when there is a plan. */
  facts: Facts | undefined
  /** The release whose rules apply, where it is known. */
  terraformVersion?: string
}

export type FixRule = (context: FixContext) => Proposal[]
