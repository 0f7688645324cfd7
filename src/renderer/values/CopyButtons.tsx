import { Copy } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '../../core/base/words'
import type { ValuePath, ValueSubject } from '../../core/results/value'
import { ask } from '../backend'
import { useRoot } from '../state/hooks'
import { announce, attempt } from '../state/shell'

/** Copies the selected part, and says what the copy lacks. */
export function CopyButtons({ subject, path }: { subject: ValueSubject; path: ValuePath }): ReactNode {
  const { signal } = useRoot()

  async function copy(format: 'hcl' | 'json'): Promise<void> {
    const copied = await ask('valueCopy', { subject, path, format }, signal)
    if (!copied) return announce('Nothing was copied: that part is gone.')
    await navigator.clipboard.writeText(copied.text)
    const lacking = copied.withheld > 0 ? `, with null for ${counted(copied.withheld, 'sensitive or unknown part')}` : ''
    announce(`Copied as ${format.toUpperCase()}${lacking}.`)
  }

  return (
    <>
      {(['hcl', 'json'] as const).map((format) => (
        <button
          key={format}
          className="quiet-button"
          aria-label={`Copy as ${format.toUpperCase()}`}
          title={`Copy the selected part as ${format.toUpperCase()}`}
          onClick={() => attempt(copy(format))}
        >
          <Copy className="muted" />
          {format.toUpperCase()}
        </button>
      ))}
    </>
  )
}
