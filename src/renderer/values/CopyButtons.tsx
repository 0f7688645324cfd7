import { Copy } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { counted } from '../../core/base/words'
import type { ValuePath, ValueSubject } from '../../core/results/value'
import { ask } from '../backend'
import { useRoot } from '../state/hooks'
import { attempt } from '../state/shell'

const FEEDBACK_MILLISECONDS = 5000

/** Copies the selected part, and says what the copy lacks. */
export function CopyButtons({ subject, path }: { subject: ValueSubject; path: ValuePath }): ReactNode {
  const { signal } = useRoot()
  const [feedback, setFeedback] = useState<{ text: string }>()

  useEffect(() => {
    const timer = feedback && setTimeout(() => setFeedback(undefined), FEEDBACK_MILLISECONDS)
    return () => clearTimeout(timer)
  }, [feedback])

  async function copy(format: 'hcl' | 'json'): Promise<void> {
    const copied = await ask('valueCopy', { subject, path, format }, signal)
    if (!copied) return setFeedback({ text: 'Nothing was copied: that part is gone.' })
    await navigator.clipboard.writeText(copied.text)
    const lacking = copied.withheld > 0 ? `, with null for ${counted(copied.withheld, 'sensitive or unknown part')}` : ''
    setFeedback({ text: `Copied as ${format.toUpperCase()}${lacking}.` })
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
      <span className="value-feedback" role="status">
        {feedback?.text}
      </span>
    </>
  )
}
