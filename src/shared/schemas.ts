import * as z from 'zod/mini'
import type { Location, Range } from '../core/base/range'
import type { Step } from '../core/results/step'
import type { ValueSubject } from '../core/results/value'
import type { ViewOptions } from '../core/view/types'
import { WORKSPACE_NAME, WORKSPACE_NAME_RULE } from './workspace-name'

export const nothing = z.object({})
export const anyPath = z.string().check(
  z.minLength(1),
  z.refine((text) => !text.includes('\0'), 'A path cannot hold a NUL character'),
)
export const byId = z.object({ id: z.string() })
export const byAddress = z.object({ address: z.string() })
export const ends = z.object({ from: z.string(), to: z.string() })
export const fileEdits = z.array(z.object({ path: anyPath, before: z.string(), after: z.string(), isNew: z.optional(z.boolean()) }))

const position = z.object({ line: z.int(), column: z.int() })
export const range: z.ZodMiniType<Range> = z.object({ filename: z.string(), start: position, end: position })
const ranges = z.array(range)
const links = z.array(z.extend(ends, { ranges: z.optional(ranges) }))

export const location: z.ZodMiniType<Location> = z.extend(position, { filename: z.string() })

/** Loose, because the page hands back a step just as it was given. */
export const step: z.ZodMiniType<Step> = z.looseObject({
  address: z.string(),
  summary: z.string(),
  ranges,
  snippets: z.array(z.string()),
  edge: z.optional(ends),
})

export const valueSubject: z.ZodMiniType<ValueSubject> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('typed'), expression: z.string(), module: z.string() }),
  z.object({ kind: z.literal('source'), at: location, end: z.optional(position), instance: z.optional(z.string()) }),
])

export const valuePart = z.object({ subject: valueSubject, path: z.array(z.union([z.string(), z.int()])) })

export const viewOptions: z.ZodMiniType<ViewOptions> = z.object({
  scope: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('overview') }),
    z.extend(byAddress, { kind: z.literal('focus'), direction: z.enum(['upstream', 'downstream', 'both']) }),
    z.extend(byAddress, { kind: z.literal('impact') }),
    z.extend(ends, { kind: z.literal('path'), route: z.optional(z.int().check(z.nonnegative())) }),
    z.extend(byId, { kind: z.literal('cause') }),
    z.object({ kind: z.literal('finding'), finding: z.string(), links }),
    z.object({ kind: z.literal('cycle'), finding: z.string(), links }),
  ]),
  expanded: z.record(z.string(), z.boolean()),
  showValues: z.boolean(),
  lastPlan: z.optional(z.boolean()),
})

export const settingChanges = z.object({
  binary: z.exactOptional(z.enum(['auto', 'terraform', 'tofu'])),
  workspace: z.exactOptional(z.nullable(z.string().check(z.regex(WORKSPACE_NAME, WORKSPACE_NAME_RULE)))),
  varFiles: z.exactOptional(z.array(anyPath)),
  refresh: z.exactOptional(z.boolean()),
  planOnSave: z.exactOptional(z.boolean()),
})

export const appearance = z.object({
  theme: z.nullable(z.enum(['light', 'dark'])),
  splits: z.record(z.string(), z.number().check(z.gte(0), z.lte(100))),
  hidden: z.array(z.enum(['sidebar', 'editor', 'details'])),
  formatOnSave: z.optional(z.boolean()),
  valueHints: z.optional(z.boolean()),
})

export const reportChoice = z.object({
  format: z.enum(['html', 'md', 'json', 'sarif']),
  cause: z.optional(z.int()),
  path: z.optional(ends),
})

export const reportRequest = z.extend(reportChoice, {
  repository: z.optional(z.object({ commit: z.string(), prefix: z.string(), uncommitted: z.optional(z.boolean()) })),
  origin: z.optional(
    z.object({
      source: z.enum(['run', 'cache', 'recorded', 'file']),
      fileName: z.optional(z.string()),
      workspace: z.optional(z.string()),
      stale: z.boolean(),
    }),
  ),
})
