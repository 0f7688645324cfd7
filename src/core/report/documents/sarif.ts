import type { Action } from '../../base/actions'
import { joinPath } from '../../base/paths'
import type { Range, Severity } from '../../base/range'
import { hasFailed } from '../../results/outcome'
import { stepsOf } from '../../results/plan-result'
import type { Step } from '../../results/step'
import type { Report } from './report'

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' }
const ACTION_SEVERITIES: Partial<Record<Action, Severity>> = { delete: 'warning', replace: 'warning', forget: 'info', read: 'info' }

const FIRST = { line: 1, column: 1 }

interface Result {
  rule: string
  severity: Severity
  text: string
  range: Range | undefined
  chains: Step[][]
}

function resultsOf({ plan, path, headline, findings }: Report): Result[] {
  const changes = (plan?.changes ?? []).flatMap((change): Result[] => {
    const severity = ACTION_SEVERITIES[change.action]
    if (!plan || !severity) return []
    const causes = [...new Set(change.chains.map(({ cause }) => cause))]
    const chains = causes.map((cause) => stepsOf(plan, change, cause))
    const text = `${chains[0]?.at(-1)?.summary ?? change.address}. Cause: ${causes.map((cause) => plan.causes[cause]?.title).join('; ')}`
    return [{ rule: `planned-${change.action}`, severity, text, range: chains[0]?.findLast(({ ranges }) => ranges[0])?.ranges[0], chains }]
  })
  const paths = path?.paths.map(({ steps }) => steps) ?? []
  return [
    ...changes,
    ...findings.map(({ rule, severity, summary, advice, range, steps }) => ({
      rule,
      severity,
      text: `${summary}. ${advice}`,
      range,
      chains: [steps],
    })),
    ...(plan?.diagnostics ?? []).map(({ severity, summary, range }) => ({ rule: 'terraform', severity, text: summary, range, chains: [] })),
    ...(paths[0] ? [{ rule: 'dependency', severity: 'info' as const, text: headline, range: paths[0][0]?.ranges[0], chains: paths }] : []),
  ]
}

/** SARIF 2.1.0, with each chain as a code flow. */
export function sarifReport(report: Report): object {
  // In a message, brackets would start a link and braces a placeholder.
  const message = (text: string): object => ({ text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') })
  const physical = ({ filename, start, end }: Range, snippet?: string): object => ({
    physicalLocation: {
      artifactLocation: {
        uri: joinPath(report.pathPrefix, filename).split('/').map(encodeURIComponent).join('/'),
        uriBaseId: '%SRCROOT%',
      },
      region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
      contextRegion: snippet === undefined ? undefined : { startLine: start.line, endLine: end.line, snippet: { text: snippet } },
    },
  })
  const flowOf = (steps: Step[]): object[] => {
    const locations = steps.flatMap(({ ranges: [range], snippets: [snippet], summary }) =>
      range ? { location: { ...physical(range, snippet), message: message(summary) } } : [],
    )
    return locations.length > 0 ? [{ threadFlows: [{ locations }] }] : []
  }
  const results = resultsOf(report)
  const run = {
    tool: { driver: { name: 'Whyform', rules: [...new Set(results.map(({ rule }) => rule))].map((id) => ({ id })) } },
    invocations: [{ executionSuccessful: !hasFailed(report.provenance.run?.outcome ?? 'complete') }],
    columnKind: 'unicodeCodePoints',
    properties: {
      summary: report.headline,
      product: report.product,
      ...report.provenance,
      warnings: report.warnings,
      providers: report.providers,
      fixes: report.fixes.map(({ summary }) => summary),
    },
    results: results.map(({ rule, severity, text, range, chains }) => ({
      ruleId: rule,
      level: LEVELS[severity],
      message: message(text),
      // Code scanning refuses a result with no location, such as that of a removed block.
      locations: [physical(range ?? { filename: report.entryFile, start: FIRST, end: FIRST })],
      codeFlows: chains.flatMap(flowOf),
    })),
  }
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
}
