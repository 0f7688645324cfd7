import { ask } from '../backend'
import { askUser } from '../state/shell'
import { useWorkbench } from '../state/workbench'

export const TRUST_ADVICE =
  'A plan runs this folder’s providers and external programs with your credentials. The graph and the editor work without it.'

/** Asks before anything runs Terraform. Resolves to whether it may. */
export async function ensureTrust(): Promise<boolean> {
  const { workspace } = useWorkbench.getState()
  if (!workspace || workspace.trusted) return workspace !== null
  if (!(await askUser(`Trust ${workspace.name}?`, TRUST_ADVICE, ['Trust this folder']))) return false
  await ask('setTrust', { trusted: true })
  return true
}
