/** What `whyform lsp` adds to the Language Server Protocol. It imports nothing, so that a client can bundle it alone. */

/** Each takes a document's URI first, which chooses the root. Without one, it is the document that was last used. */
export const LSP_COMMANDS = {
  /** Plans the root once, and answers when the plan has ended. */
  plan: 'whyform.plan',
  /** Then the path or URI of a plan file. With none, it closes the plan file on show. */
  usePlanFile: 'whyform.usePlanFile',
  /** Then a block's address, or nothing for the whole plan. Shows the chain of causes with `window/showDocument`. */
  explain: 'whyform.explain',
  /** Allows plans on save in the document's repository, or takes that back. It is remembered in the user's store. */
  togglePlanOnSave: 'whyform.togglePlanOnSave',
  /** Then a fix's id. Runs trial plans, and sends the edit if the fix helps. */
  proveFix: 'whyform.proveFix',
  /** Then what a code action gave it. Sends the edit of a refactoring. */
  refactor: 'whyform.refactor',
} as const

/** A request, from `CausesParams` to `CauseTree`. It gives `null` for a document that is in no root. */
export const CAUSES_REQUEST = 'whyform/causes'
/** A notification with `ChangedParams`: a root's plan or prediction has changed, so ask for its causes again. */
export const CHANGED_NOTIFICATION = 'whyform/changed'

/** The section of a client's settings that holds `LspSettings`. `initializationOptions` holds them too, with or without this key. */
export const SETTINGS_SECTION = 'whyform'

export const LSP_FEATURES = [
  'diagnostics',
  'hover',
  'inlayHints',
  'completion',
  'signatureHelp',
  'definition',
  'references',
  'rename',
  'codeActions',
  'symbols',
  'codeLens',
] as const
export type LspFeature = (typeof LSP_FEATURES)[number]

export interface LspSettings {
  /** Settings can come from a repository, so `true` only has the server ask the user, once for each repository. `false` always holds. */
  planOnSave?: boolean
  /** A plan file to explain, relative to each root. */
  planFile?: string
  /** Variable files, relative to each root. */
  varFiles?: string[]
  /** `false` switches one off. */
  features?: Partial<Record<LspFeature, boolean>>
}

/** As in the protocol: 0-based, in UTF-16 units. */
interface LspPosition {
  line: number
  character: number
}

export interface CauseItem {
  label: string
  detail?: string
  /** What the plan does to it: `create`, `update`, `replace`, `delete`, `read` and so on. */
  action?: string
  location?: { uri: string; range: { start: LspPosition; end: LspPosition } }
  children?: CauseItem[]
}

export interface CausesParams {
  uri: string
}

export interface CauseTree {
  /** The URI of the root module's folder. */
  root: string
  summary: string
  items: CauseItem[]
}

export interface ChangedParams {
  /** The URI of the root module's folder. */
  root: string
}
