import type { FixOffer } from '../../core/results/fix'
import { ensureTrust } from '../shell/trust'
import type { OpenRoot } from '../state/root'

export async function previewFix({ folder, preview }: OpenRoot, offer: FixOffer): Promise<void> {
  if ((await ensureTrust()) && (await folder.documents.settleEdits())) await preview.prove(offer)
}
