import * as z from 'zod/mini'
import { UserError } from '../../core/base/errors'
import { LSP_FEATURES, SETTINGS_SECTION, type LspSettings } from '../../shared/lsp'

/** Lua has one kind of table, so Neovim may send an empty one as either. */
const isEmpty = (value: unknown): boolean => value === null || (typeof value === 'object' && Object.keys(value).length === 0)

const schema: z.ZodMiniType<LspSettings> = z.object({
  planOnSave: z.exactOptional(z.boolean()),
  planFile: z.exactOptional(z.string()),
  varFiles: z.exactOptional(z.array(z.string().check(z.minLength(1)))),
  features: z.exactOptional(z.partialRecord(z.enum(LSP_FEATURES), z.boolean())),
})

/** `undefined` when nothing is said of Whyform, as when a client sends another server's section. */
export function parseSettings(sent: unknown): LspSettings | undefined {
  if (typeof sent !== 'object' || sent === null) return undefined
  const own: unknown = SETTINGS_SECTION in sent ? sent[SETTINGS_SECTION] : sent
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(own ?? {}).filter(([, value]) => !isEmpty(value))))
  if (!parsed.success) throw new UserError('The whyform settings are not valid, so they are ignored.', z.prettifyError(parsed.error))
  return SETTINGS_SECTION in sent || !isEmpty(parsed.data) ? parsed.data : undefined
}
