import type { Analysis } from '../analysis/analysis'
import type { Facts } from '../explain/facts'
import type { TextEdit } from './edits'
import type { FixOffer } from './types'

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
  analysis: Analysis
  /** Present when there is a plan. */
  facts: Facts | undefined
}

export type FixRule = (context: FixContext) => Proposal[]
