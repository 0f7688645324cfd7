import { Wrench } from 'lucide-react'
import type { ReactNode } from 'react'
import { uniqueBy } from '../../core/base/collections'
import type { FixOffer } from '../../core/results/fix'
import { useShown, useRoot } from '../state/hooks'
import { useQuery } from '../state/query'
import { attempt } from '../state/shell'
import { previewFix } from './actions'
import './fixes.css'

const MAX_OFFERS = 3

export function FixOffers({ belongs }: { belongs: (offer: FixOffer) => boolean }): ReactNode {
  const root = useRoot()
  const { value: fromSource = [] } = useQuery('fixes', {})
  const fromPlan = useShown()?.fixes
  const offers = uniqueBy([...fromSource, ...(fromPlan ?? [])], ({ id }) => id).filter(belongs)
  return offers.slice(0, MAX_OFFERS).map((offer) => (
    <p key={offer.id} className="fix-offer">
      <Wrench />
      <span>{offer.summary}</span>
      <button className="button primary" onClick={() => attempt(previewFix(root, offer))}>
        Preview fix
      </button>
    </p>
  ))
}
