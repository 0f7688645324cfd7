import { create } from 'zustand'
import type { FixOffer } from '../../core/results/fix'
import type { Problem, Result } from '../../shared/api'
import { ask, problemOf } from '../backend'
import { dirtyPaths, settleEdits } from '../editor/documents'
import { ensureTrust } from '../shell/trust'

interface Preview {
  offer: FixOffer
  proven?: Result<'proveFix'>
  problem?: Problem
}

export const usePreview = create<Preview | null>(() => null)

export async function previewFix(offer: FixOffer): Promise<void> {
  if (!(await ensureTrust()) || !(await settleEdits(dirtyPaths()))) return
  const started = { offer }
  usePreview.setState(started, true)
  const outcome = await ask('proveFix', { id: offer.id }).then(
    (proven) => ({ proven }),
    (error: unknown) => ({ problem: problemOf(error) }),
  )
  if (usePreview.getState() === started) usePreview.setState({ offer, ...outcome }, true)
}

export async function closePreview(): Promise<void> {
  const preview = usePreview.getState()
  usePreview.setState(null, true)
  if (preview && !preview.proven && !preview.problem) await ask('cancel', {})
}

export async function applyFix({ id }: FixOffer): Promise<void> {
  usePreview.setState(null, true)
  await ask('applyFix', { id })
}
