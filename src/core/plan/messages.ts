import { joinPath } from '../base/paths'
import type { Diagnostic, Range } from '../base/range'

interface Message {
  diagnostic?: {
    severity?: string
    summary?: string
    detail?: string
    address?: string
    range?: Range
    snippet?: { values?: { traversal: string; statement: string }[] }
  }
}

export interface PlanDiagnostic extends Diagnostic {
  /** The resource instance that Terraform names. */
  address?: string
  values: string[]
}

function parseMessage(line: string): Message | null {
  try {
    return JSON.parse(line) as Message | null
  } catch {
    return null
  }
}

/** Reads the diagnostics in a `-json` stream. Nothing is masked yet. Their source lines are dropped, as only our own copy can be. */
export function diagnosticsIn(messages: string, root: string): PlanDiagnostic[] {
  return messages.split('\n').flatMap((line): PlanDiagnostic[] => {
    const raw = line.includes('"diagnostic"') ? parseMessage(line)?.diagnostic : undefined
    if (!raw) return []
    const { summary = '', detail = '', address, range } = raw
    const located = range && {
      filename: joinPath(root, range.filename),
      start: { line: range.start.line, column: range.start.column },
      end: { line: range.end.line, column: range.end.column },
    }
    const values = (raw.snippet?.values ?? []).map(({ traversal, statement }) => `${traversal} ${statement}`)
    return [{ severity: raw.severity === 'error' ? 'error' : 'warning', summary, detail, address, range: located, values }]
  })
}

/** The release that wrote a `-json` stream, which it names on the first line. */
export function versionIn(messages: string): string | undefined {
  return /"(?:terraform|tofu)":"(\d[^"]*)"/.exec(messages.slice(0, 1000))?.[1]
}
