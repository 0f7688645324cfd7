import { impactOf } from '../../core/impact/impact'
import { impactText } from '../../core/report/impact'
import { answerFromSource } from './question'
import type { CommonOptions } from './workspace'

export function impact(address: string, options: CommonOptions): void {
  answerFromSource(options, (model) => impactOf(model, address), impactText)
}
