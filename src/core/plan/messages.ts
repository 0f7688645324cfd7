import { joinPath } from '../base/paths'
import type { Diagnostic, Range } from '../base/range'

interface Message {
  diagnostic?: { severity?: string; summary?: string; detail?: string; address?: string; range?: Range }
}

export interface PlanDiagnostic extends Diagnostic {
  /** The resource instance that Terraform names. */
  address?: string
}

function parseMessage(line: string): Message | null {
  try {
    return JSON.parse(line) as Message | null
  } catch {
    return null
  }
}

/** Reads the diagnostics in a `-json` stream. Their snippets are dropped, because they can hold secrets. */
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
    return [{ severity: raw.severity === 'error' ? 'error' : 'warning', summary, detail, address, range: located }]
  })
}

/** The release that wrote a `-json` stream, which it names on the first line. */
export function versionIn(messages: string): string | undefined {
  return /"(?:terraform|tofu)":"(\d[^"]*)"/.exec(messages.slice(0, 1000))?.[1]
}
