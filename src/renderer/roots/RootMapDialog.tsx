import type { ReactNode } from 'react'
import { counted } from '../../core/base/words'
import { remarksOn } from '../../core/report/roots'
import type { RootLink } from '../../core/results/root-map'
import { useRoot } from '../state/hooks'
import { useQuery } from '../state/query'
import { attempt } from '../state/shell'
import { Modal } from '../widgets/Modal'
import { canSettle, closeMap, settleLink, showRange } from './actions'
import { MapCanvas } from './MapCanvas'
import './roots.css'

const MAX_OFFERS = 4

function Doubt({ link, here }: { link: RootLink; here: string }): ReactNode {
  const open = useRoot()
  const { reader, address, range, root, candidates, why } = link
  const offers = canSettle(here, link) ? (root === null ? candidates.slice(0, MAX_OFFERS) : [root]) : []
  return (
    <li>
      <span>
        {root === null ? `No match in ${reader} for ` : `A guess that ${reader} reads ${root} through `}
        <button className="root-map-address" onClick={() => showRange(open, here, range)}>
          {address}
        </button>
        : {why}.
      </span>
      {offers.map((target) => (
        <button
          key={target}
          className="button"
          title="Adds a whyform:reads comment"
          onClick={() => attempt(settleLink(open, here, link, target))}
        >
          {root === null ? `It reads ${target}` : 'Confirm'}
        </button>
      ))}
    </li>
  )
}

export function RootMapDialog(): ReactNode {
  const { value: map, problem } = useQuery('rootMap', {})
  const affected = map?.roots.filter((root) => root.affected).length
  const arrows = map?.links.length
    ? 'An arrow leads to the root that reads, and opens the line that does.'
    : 'No root reads another’s state.'
  const detail = map
    ? `${counted(map.roots.length, 'root')}${affected ? `, ${affected} affected by the edits` : ''}. ${arrows}`
    : problem
      ? `${problem.title}. ${problem.advice}`
      : 'Reading the repository…'
  return (
    <Modal title="Map of the roots" detail={detail} wide onClose={closeMap}>
      {map ? <MapCanvas map={map} /> : <div className="root-map" />}
      <ul className="root-map-notes">
        {map?.links.map((link) => link.why && <Doubt key={`${link.reader} ${link.address}`} link={link} here={map.here} />)}
        {map && remarksOn(map).map((remark) => <li key={remark}>{remark}</li>)}
      </ul>
      <footer>
        <button className="button" onClick={closeMap}>
          Close
        </button>
      </footer>
    </Modal>
  )
}
