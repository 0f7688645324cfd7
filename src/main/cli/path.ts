import { pathBetween } from '../../core/explain/dependency-path'
import { pathText } from '../../core/report/graph'
import { answerFromSource } from './question'
import type { CommonOptions } from './workspace'

export function path(from: string, to: string, options: CommonOptions): void {
  answerFromSource(options, (model) => pathBetween(model, from, to), pathText)
}
