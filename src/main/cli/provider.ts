import { explainProvider } from '../../core/explain/provider-choice'
import { providerText } from '../../core/report/graph'
import { answerFromSource } from './question'
import type { CommonOptions } from './workspace'

export function provider(address: string, options: CommonOptions): void {
  answerFromSource(options, (model) => explainProvider(model, address), providerText)
}
