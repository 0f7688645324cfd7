import { posix } from 'node:path'
import { DiagnosticSeverity, type Diagnostic, type PublishDiagnosticsParams } from 'vscode-languageserver'
import { groupBy, uniqueBy } from '../../core/base/collections'
import { isConfiguration } from '../../core/config/module-files'
import { entriesOf, type FindingEntry } from '../../core/findings/entries'
import { mergeFindings } from '../../core/findings/merge'
import type { Places } from './places'
import type { ServedRoot } from './served-root'

const SEVERITIES = { error: DiagnosticSeverity.Error, warning: DiagnosticSeverity.Warning, info: DiagnosticSeverity.Information }

const TOP = { line: 1, column: 1 }

export interface Placed {
  uri: string
  diagnostic: Diagnostic
}

function placed({ severity, summary, detail, range, finding }: FindingEntry, places: Places, firstFile: string | undefined): Placed[] {
  const steps = (finding?.steps ?? []).flatMap(({ ranges: [at], summary: said, uncertain }) =>
    at ? { location: places.location(at), message: uncertain ? `${said} (uncertain)` : said } : [],
  )
  // The protocol has no diagnostic without a place, and a failed plan on save must not pass in silence.
  const top = firstFile === undefined ? undefined : places.location({ filename: firstFile, start: TOP, end: TOP })
  const location = range ? places.location(range) : (steps[0]?.location ?? top)
  if (!location) return []
  const message = `${summary}\n${detail}`.trim()
  const diagnostic = { range: location.range, severity: SEVERITIES[severity], source: 'whyform', code: finding?.rule, message }
  return [{ uri: location.uri, diagnostic: { ...diagnostic, relatedInformation: steps } }]
}

export async function diagnosticsOf(root: ServedRoot): Promise<Placed[]> {
  const { overview, plan: status } = await root.state()
  if (!overview) return []
  const places = root.places()
  const fromSource = await root.ask('findings', {})
  // A stale plan points at text that has moved, or been put right.
  const plan = status?.stale ? null : await root.ask('plan', {})
  const entries = entriesOf(mergeFindings(plan?.findings ?? [], fromSource), overview.diagnostics, plan?.diagnostics ?? [])
  const firstFile = overview.files.find((file) => isConfiguration(file) && posix.dirname(file) === root.place.root)
  return entries.flatMap((entry) => placed(entry, places, firstFile))
}

/** A file has one list in the editor, however many roots read it. */
export class Publisher {
  private readonly byRoot = new Map<ServedRoot, Placed[]>()
  private published = new Map<string, string>()

  constructor(private readonly publish: (params: PublishDiagnosticsParams) => void) {}

  set(root: ServedRoot, found: Placed[]): void {
    if (found.length > 0) this.byRoot.set(root, found)
    else this.byRoot.delete(root)
    const all = uniqueBy([...this.byRoot.values()].flat(), ({ uri, diagnostic: { range, message } }) =>
      JSON.stringify([uri, range, message]),
    )
    const byUri = groupBy(all, ({ uri }) => uri)
    const before = this.published
    this.published = new Map(Array.from(byUri, ([uri, list]) => [uri, JSON.stringify(list)]))
    for (const uri of new Set([...before.keys(), ...byUri.keys()])) {
      if (before.get(uri) === this.published.get(uri)) continue
      this.publish({ uri, diagnostics: byUri.get(uri)?.map(({ diagnostic }) => diagnostic) ?? [] })
    }
  }
}
