import type { Numeric } from '../base/numbers'

export type DataScalar = string | Numeric | boolean | null

/** Offsets into the text that was read. A tree names no file, so one parse serves every file and value with that text. */
export interface Stretch {
  start: number
  end: number
}

export interface DataKey extends Stretch {
  name: string
  /** YAML's `<<`. */
  merges?: boolean
}

/** A map's entry or a list's element, from its key or dash to the end of its value. */
export interface DataEntry extends Stretch {
  key?: DataKey
  value: DataNode
}

export interface DataCollection extends Stretch {
  kind: 'list' | 'map'
  entries: DataEntry[]
  /** Written with brackets and commas. */
  isFlow: boolean
  anchor?: string | undefined
}

type DataLeaf = { kind: 'scalar'; value: DataScalar } | { kind: 'alias'; name: string; target: DataNode }

export type DataNode = DataCollection | (Stretch & DataLeaf & { anchor?: string | undefined })

/** `invalid` is what Terraform refuses. `unsure` is what Whyform cannot read, though Terraform might. */
export type Unread = 'invalid' | 'unsure'

export const unaliased = (node: DataNode): DataNode => (node.kind === 'alias' ? node.target : node)

/** The maps that the value of a `<<` key brings in. Later ones win. */
export function mergedBy(value: DataNode): DataNode[] {
  const merged = unaliased(value)
  return merged.kind === 'list' ? merged.entries.map((entry) => unaliased(entry.value)) : [merged]
}
