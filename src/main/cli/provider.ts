import { explainProvider } from '../../core/analysis/provider'
import { providerText } from '../../core/report/graph'
import { answerFromSource } from './question'
import type { CommonOptions } from './workspace'

export function provider(address: string, options: CommonOptions): void {
  answerFromSource(options, (analysis) => explainProvider(analysis, address), providerText)
}
