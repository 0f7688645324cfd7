import { stripVTControlCharacters } from 'node:util'
import * as z from 'zod/mini'

const subject = z.optional(z.object({ resource: z.object({ addr: z.string() }), action: z.optional(z.string()) }))

const messageSchema = z.object({
  type: z.string(),
  hook: subject,
  change: subject,
  changes: z.optional(z.object({ add: z.number(), change: z.number(), remove: z.number() })),
})

function parseMessage(line: string): z.infer<typeof messageSchema> | undefined {
  try {
    return messageSchema.parse(JSON.parse(line))
  } catch {
    // Wrappers and crashing providers print plain text among the messages.
    return undefined
  }
}

export const REMOTE_RUN = 'Remote run, which cancelling here does not stop: '
const RUN_ADDRESS = /^https:\/\/[\w.:-]+\/app\/[\w/-]+\/runs\/run-\w+\s*$/

const HOOK_WORDS = new Map([
  ['refresh_start', 'Refreshing state…'],
  ['apply_start', 'Reading…'],
  ['apply_progress', 'Still reading…'],
  ['apply_complete', 'Read complete'],
  ['apply_errored', 'Read failed'],
])

/**
 * One line of `plan -json` as progress. It is rebuilt from addresses and counts, because Terraform's own wording
 * holds ids and values. Diagnostics are left for the core, which knows what to mask in them.
 */
export function describeMessage(line: string): string | undefined {
  const message = parseMessage(line)
  if (!message) return RUN_ADDRESS.test(line) ? REMOTE_RUN + line.trim() : undefined
  const { type, hook, change, changes } = message
  if (hook && HOOK_WORDS.has(type)) return `${hook.resource.addr}: ${HOOK_WORDS.get(type)}`
  if (change && type === 'resource_drift') return `${change.resource.addr}: Drift detected (${change.action})`
  if (change && type === 'planned_change') return `${change.resource.addr}: Plan to ${change.action}`
  if (changes) return `Plan: ${changes.add} to add, ${changes.change} to change, ${changes.remove} to destroy.`
  return undefined
}

const SNIPPET_OR_VALUE = /^\s*(\d+:|[│├])/
const SECRET_NAME = /^TF_VAR_|TOKEN|SECRET|PASSWORD|CREDENTIAL|_KEY/i
const SHORTEST_SECRET = 6

/** Plain output, as `init` prints, without source snippets, values, credentials in URLs or secrets from the environment. */
export function scrubLines(text: string, env: NodeJS.ProcessEnv): string[] {
  let scrubbed = stripVTControlCharacters(text)
  for (const [name, value] of Object.entries(env)) {
    if (SECRET_NAME.test(name) && value && value.length >= SHORTEST_SECRET) scrubbed = scrubbed.replaceAll(value, '(sensitive)')
  }
  return scrubbed
    .replaceAll(/:\/\/[^\s/]+@/g, '://(sensitive)@')
    .replaceAll(/([?&](?!ref=)[\w-]+=)[^\s&"']+/g, '$1(sensitive)')
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '' && !SNIPPET_OR_VALUE.test(line))
}
