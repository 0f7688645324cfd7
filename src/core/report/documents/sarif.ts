import type { Action } from '../../base/actions'
import { joinPath } from '../../base/paths'
import type { Range, Severity } from '../../base/range'
import type { Edit } from '../../results/edit'
import { editOf, siteOf } from '../../results/edit-facts'
import { hasFailed } from '../../results/outcome'
import { stepsOf } from '../../results/plan-result'
import type { Step } from '../../results/step'
import { signedLines } from '../diff-text'
import { commitOfEdit, marksOf, originOf } from '../edits'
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
  edits?: Edit[]
}

const remarked = (text: string, remark: string): string => (remark ? `${text} (${remark})` : text)

function resultsOf({ plan, path, headline, findings, edits }: Report): Result[] {
  const changes = (plan?.changes ?? []).flatMap((change): Result[] => {
    const severity = ACTION_SEVERITIES[change.action]
    if (!plan || !severity) return []
    const causes = [...new Set(change.chains.map(({ cause }) => cause))]
    const chains = causes.map((cause) => stepsOf(plan, change, cause))
    const origins = causes.flatMap((cause) => plan.causes[cause] ?? [])
    const named = origins.map((cause) => remarked(cause.title, cause.uncertain ? 'uncertain' : originOf(plan, cause)))
    const summary = remarked(chains[0]?.at(-1)?.summary ?? change.address, marksOf(plan, change).join(', '))
    return [
      {
        rule: `planned-${change.action}`,
        severity: change.onBase ? 'info' : severity,
        text: `${summary}. Cause: ${named.join('; ')}`,
        range: chains[0]?.findLast(({ ranges }) => ranges[0])?.ranges[0],
        chains,
        edits: origins.flatMap((cause) => editOf(plan, cause) ?? []),
      },
    ]
  })
  const paths = path?.paths.map(({ steps }) => steps) ?? []
  return [
    ...changes,
    ...edits.flatMap(({ edit, effects }): Result[] => {
      const text = [edit.title, ...effects, edit.note ?? []].flat().join('. ')
      return edit.effect === 'none' ? [{ rule: 'edit-changes-nothing', severity: 'info', text, range: siteOf(edit), chains: [] }] : []
    }),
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
  const related = (edit: Edit, id: number): object[] => {
    const site = siteOf(edit)
    return site ? [{ id, ...physical(site), message: message(remarked(edit.title, commitOfEdit(edit))) }] : []
  }
  const flowOf = (steps: Step[]): object[] => {
    const locations = steps.flatMap(({ ranges: [range], snippets: [snippet], summary, diff }) => {
      const lines = [summary, ...(diff ? signedLines(diff).map(({ text }) => text) : [])]
      return range ? { location: { ...physical(range, snippet), message: message(lines.join('\n')) } } : []
    })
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
      baseline: report.plan?.baseline,
      warnings: report.warnings,
      providers: report.providers,
      fixes: report.fixes.map(({ summary }) => summary),
    },
    results: results.map(({ rule, severity, text, range, chains, edits }) => ({
      ruleId: rule,
      level: LEVELS[severity],
      message: message(text),
      // Code scanning refuses a result with no location, such as that of a removed block.
      locations: [physical(range ?? { filename: report.entryFile, start: FIRST, end: FIRST })],
      relatedLocations: edits?.length ? edits.flatMap(related) : undefined,
      codeFlows: chains.flatMap(flowOf),
    })),
  }
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
}
