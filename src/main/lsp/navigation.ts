import { MarkupKind, type Hover } from 'vscode-languageserver'
import { hoverMarkdown } from '../../core/report/editor/markdown'
import { valueMarkdown } from '../../core/report/editor/value-markdown'
import type { Session } from './session'

export function serveNavigation(session: Session): void {
  const { connection } = session
  connection.onHover(
    session.serve('hover', async ({ ask, at, places }, { position }): Promise<Hover | null> => {
      const [named, value] = await Promise.all([
        ask('hover', at(position)),
        ask('value', { subject: { kind: 'source', at: at(position) } }),
      ])
      const parts = [value && valueMarkdown(value), named && hoverMarkdown(named).join('\n\n')].filter(Boolean)
      if (parts.length === 0) return null
      return {
        contents: { kind: MarkupKind.Markdown, value: parts.join('\n\n---\n\n') },
        range: named ? places.range(named.range) : undefined,
      }
    }),
  )
  connection.onDefinition(
    session.serve('definition', async ({ ask, at, places }, { position }) =>
      (await ask('definition', at(position))).map((range) => places.location(range)),
    ),
  )
  connection.onReferences(
    session.serve('references', async ({ ask, at, places }, { position }) =>
      (await ask('references', at(position))).map((range) => places.location(range)),
    ),
  )
}
