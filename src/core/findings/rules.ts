import type { RootModel } from '../model/root-model'
import type { PlanDiagnostic } from '../plan/messages'
import type { Finding } from '../results/finding'
import type { Schemas } from '../schema/types'
import { changesEveryRun } from './changes-every-run'
import { configuredCycles } from './cycles/configured'
import { reportedCycles } from './cycles/reported'
import { reportedSelfReference, selfReferences } from './cycles/self-reference'
import { emptyProviderBlock } from './empty-provider-block'
import { errorTracer } from './errors/from-plan'
import { failingExpressions } from './errors/from-source'
import { preventedDestroy } from './errors/prevent-destroy'
import { missingProviderInstance } from './errors/provider-instance'
import { masked, withTerraformWords } from './errors/wording'
import { mergeFindings } from './merge'
import { missingProvider } from './missing-provider'
import { moduleDependsOnDefersData } from './module-depends-on-defers-data'
import { moduleProvider } from './module-provider'
import { redundantDependsOn } from './redundant-depends-on'
import type { ErrorRule, RunContext, SourceRule } from './rule'
import { schemaFindings } from './schema/findings'
import { isSilenced } from './silence'
import { undeclaredReference } from './undeclared-reference'
import { unknownExpansion } from './unknown-expansion'
import { unknownOutput } from './unknown-output'

const SOURCE_RULES: SourceRule[] = [
  configuredCycles,
  selfReferences,
  moduleDependsOnDefersData,
  changesEveryRun,
  undeclaredReference,
  unknownOutput,
  failingExpressions,
  emptyProviderBlock,
  moduleProvider,
  redundantDependsOn,
]

const ERROR_RULES: ErrorRule[] = [
  reportedCycles,
  reportedSelfReference,
  unknownExpansion,
  missingProvider,
  missingProviderInstance,
  preventedDestroy,
]

/** Only editors pass `schemas`, so that the commands' exit codes never depend on what a store happens to hold. */
export function sourceFindings(model: RootModel, terraformVersion: string | undefined, schemas?: Schemas): Finding[] {
  const found = [...SOURCE_RULES.flatMap((rule) => rule(model, terraformVersion)), ...(schemas ? schemaFindings(model, schemas) : [])]
  return mergeFindings(found.filter((finding) => !isSilenced(finding, model.configuration)))
}

/** Splits Terraform's diagnostics into those that a rule explains and the rest. */
export function errorFindings(diagnostics: PlanDiagnostic[], context: RunContext): { findings: Finding[]; unexplained: PlanDiagnostic[] } {
  const trace = errorTracer(context)
  const explain = (diagnostic: PlanDiagnostic): Finding[] => {
    if (diagnostic.severity !== 'error') return []
    const ruled = ERROR_RULES.flatMap((rule) => rule(diagnostic, context))
    return ruled.length > 0 ? ruled.map((finding) => withTerraformWords(finding, masked(context.model, diagnostic))) : trace(diagnostic)
  }
  // Terraform reports a block's instances in no fixed order, and the first to be traced speaks for the rest.
  const keyOf = ({ address = '', values, detail }: PlanDiagnostic): string => [address, ...values, detail].join(' ')
  const { compare } = new Intl.Collator('en', { numeric: true })
  const explained = new Map(diagnostics.toSorted((a, b) => compare(keyOf(a), keyOf(b))).map((each) => [each, explain(each)]))
  return {
    findings: mergeFindings(diagnostics.flatMap((diagnostic) => explained.get(diagnostic) ?? [])),
    unexplained: diagnostics.filter((diagnostic) => explained.get(diagnostic)?.length === 0),
  }
}
