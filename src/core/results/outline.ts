import type { Range } from '../base/range'

export type SymbolKind = 'resource' | 'data' | 'module' | 'variable' | 'output' | 'local' | 'provider' | 'block' | 'argument'

/** Holds names only, never a value. */
export interface OutlineSymbol {
  /** As it is referred to, such as `aws_vpc.main` or `var.name`. Never empty. */
  name: string
  kind: SymbolKind
  range: Range
  /** The header or the name, within `range`. */
  selection: Range
  children: OutlineSymbol[]
}
