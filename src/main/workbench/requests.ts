import { posix } from 'node:path'
import { z } from 'zod'
import type { Params, Result, WorkbenchRequests } from '../../shared/api'
import { ProblemError } from '../problem'

export type WorkbenchRequestName = keyof WorkbenchRequests

export type Handlers = { [Name in WorkbenchRequestName]: (params: Params<Name>) => Result<Name> | Promise<Result<Name>> }

const nothing = z.object({})
const anyPath = z
  .string()
  .min(1)
  .refine((text) => !text.includes('\0'), 'A path cannot hold a NUL character')
/** Normalised, so that one file has one draft. */
const file = anyPath.transform((text) => posix.normalize(text))

const SCHEMAS: { [Name in WorkbenchRequestName]: z.ZodType<Params<Name>> } = {
  state: nothing,
  openFolder: z.object({ path: anyPath }),
  openExample: z.object({ id: z.string(), fresh: z.boolean().optional() }),
  closeFolder: nothing,
  selectRoot: z.object({ root: file }),
  updateSettings: z.object({
    binary: z.enum(['auto', 'terraform', 'tofu']).exactOptional(),
    workspace: z
      .string()
      .regex(/^[^\s/\\]+$/, 'A workspace name holds no spaces or slashes')
      .nullable()
      .exactOptional(),
    varFiles: z.array(file).exactOptional(),
    refresh: z.boolean().exactOptional(),
    planOnSave: z.boolean().exactOptional(),
  }),
  setTrust: z.object({ trusted: z.boolean() }),
  recallAppearance: nothing,
  rememberAppearance: z.object({
    theme: z.enum(['light', 'dark']).nullable(),
    splits: z.record(z.string(), z.number().min(0).max(100)),
    hidden: z.array(z.enum(['sidebar', 'editor', 'details'])),
  }),
  recallTabs: nothing,
  rememberTabs: z.object({ folder: anyPath, tabs: z.array(file), active: file.nullable() }),
  listFiles: nothing,
  readFile: z.object({ path: file }),
  setDraft: z.object({ path: file, text: z.string().nullable() }),
  listDrafts: nothing,
  saveFile: z.object({ path: file, text: z.string(), version: z.string().nullable() }),
  runPlan: nothing,
  openPlanFile: z.object({ name: z.string(), base64: z.string(), jsonBase64: z.string().optional() }),
  closePlanFile: nothing,
  runInit: nothing,
  proveFix: z.object({ id: z.string() }),
  applyFix: z.object({ id: z.string() }),
  undoFix: nothing,
  exportReport: z.object({
    format: z.enum(['html', 'md', 'json', 'sarif']),
    cause: z.int().optional(),
    path: z.object({ from: z.string(), to: z.string() }).optional(),
  }),
  listRuns: nothing,
  readRun: z.object({ id: z.int() }),
  compareRuns: z.object({ before: z.int(), after: z.int() }),
  clearRuns: nothing,
  cancel: nothing,
  plan: nothing,
  output: nothing,
}

export function isWorkbenchRequest(name: string): name is WorkbenchRequestName {
  return Object.hasOwn(SCHEMAS, name)
}

export function dispatch<Name extends WorkbenchRequestName>(handlers: Handlers, name: Name, params: unknown): unknown {
  return handlers[name](validated(SCHEMAS[name], name, params))
}

/** A query's fields are the analysis's business. It runs on its own thread and writes nothing. */
export function queryParams(name: string, params: unknown): object {
  return validated(z.looseObject({}), name, params)
}

function validated<Value>(schema: z.ZodType<Value>, name: string, params: unknown): Value {
  const parsed = schema.safeParse(params)
  if (parsed.success) return parsed.data
  throw new ProblemError({ code: 'bad-request', title: `The ${name} request is not valid`, advice: z.prettifyError(parsed.error) })
}
