import { attributeOf, blocksOf, type Block } from '../hcl/ast'
import type { Configuration } from './types'

/** A backend that can plan on a server. Whether it does is a setting of the workspace there, which the source does not show. */
export type RemoteBackend = 'cloud' | 'remote'

function settingsBlocks({ root }: Configuration): Block[] {
  return root.definition.settings.flatMap(({ body }) => body.blocks)
}

/** The `backend` or `cloud` block in force. Override files come last. */
export function backendOf(configuration: Configuration): Block | undefined {
  return settingsBlocks(configuration).findLast(({ type }) => type === 'backend' || type === 'cloud')
}

export function remoteBackendOf(configuration: Configuration): RemoteBackend | null {
  const backend = backendOf(configuration)
  if (backend?.type === 'cloud') return 'cloud'
  return backend?.labels[0] === 'remote' ? 'remote' : null
}

/** In JSON syntax the block reads as an argument. */
export function encrypts({ root }: Configuration): boolean {
  return root.definition.settings.some(({ body }) => blocksOf(body, 'encryption').length > 0 || attributeOf(body, 'encryption'))
}

/** To be said before a plan. */
export const REMOTE_PLAN_NOTICES: Record<RemoteBackend, string> = {
  cloud:
    'Unless the workspace’s execution mode is local, each plan uploads this configuration to HCP Terraform or Terraform Enterprise and creates a saved run that anyone with apply rights can apply. Cancelling here does not stop the run: discard it there.',
  remote:
    'Unless the workspace’s execution mode is local, the remote backend refuses to save a plan, and no run is created. With local execution, each plan reads the remote state.',
}
