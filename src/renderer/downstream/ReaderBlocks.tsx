import type { ReactNode } from 'react'
import { useQuery } from '../state/query'
import { Dotted } from '../widgets/Dotted'

/** The blocks of other roots that the outputs among `addresses` reach. */
export function ReaderBlocks({ addresses }: { addresses: string[] }): ReactNode {
  const outputs = addresses.filter((address) => address.startsWith('output.'))
  const { value: blocks = [] } = useQuery(
    'readerBlocks',
    outputs.length > 0 ? { addresses: outputs } : null,
    ({ treeRevision }) => treeRevision,
  )
  if (blocks.length === 0) return null
  return (
    <section aria-label="Could change in other roots">
      <h3>Could change in other roots: {blocks.length}</h3>
      {blocks.map(({ root, address, from, output, uncertain }) => (
        <p key={`${root} ${address}`}>
          {root}:{' '}
          <span className="mono">
            <Dotted text={address} />
          </span>{' '}
          <span className="muted">{`from output.${output} of ${from}${uncertain ? ', probably' : ''}`}</span>
        </p>
      ))}
    </section>
  )
}
