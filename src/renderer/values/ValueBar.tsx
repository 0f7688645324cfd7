import { MessageSquareCode } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { placeOf } from '../../core/base/range'
import { BASIS_WORDS, instancesOf } from '../../core/report/editor/words'
import type { ValueAnswer } from '../../core/results/value'
import { COMMANDS } from '../../shared/commands'
import { toggleValueHints, useAppearance } from '../state/appearance'
import { useRoot, useWatched } from '../state/hooks'
import { useQuery } from '../state/query'
import { valuesRevision } from './words'

function ModuleChoice({ expression, module }: { expression: string; module: string }): ReactNode {
  const { watched } = useRoot()
  const modules = useQuery('moduleInstances', {}, valuesRevision).value ?? ['']
  return (
    <label className="value-choice">
      <span className="muted">in</span>
      <select
        className="input"
        aria-label="Module instance"
        value={module}
        onChange={(event) => watched.type(expression, event.target.value)}
      >
        {[...new Set([...modules, module])].map((address) => (
          <option key={address} value={address}>
            {address || 'the root module'}
          </option>
        ))}
      </select>
    </label>
  )
}

function InstanceChoice({ answer }: { answer: ValueAnswer }): ReactNode {
  const { watched } = useRoot()
  const { rows, chosen, total, more } = answer
  if (!rows.some(({ label }) => label)) return null
  return (
    <label className="value-choice" title={instancesOf(answer)}>
      <span className="muted">for</span>
      <select className="input" aria-label="Instance" value={chosen} onChange={(event) => watched.choose(event.target.value)}>
        {rows.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
        {(more || total > rows.length) && <option disabled>… of {instancesOf(answer)}</option>}
      </select>
    </label>
  )
}

/** Chooses what the pane shows: a typed expression and its module, or the instance of one in the editor. */
export function ValueBar({ answer }: { answer: ValueAnswer | null | undefined }): ReactNode {
  const { watched, selection } = useRoot()
  const { subject, focusWanted } = useWatched()
  const hints = useAppearance((appearance) => appearance.valueHints === true)
  const box = useRef<HTMLInputElement>(null)
  const typed = subject.kind === 'typed' ? subject : undefined
  const module = typed?.module ?? answer?.rows.find(({ id }) => id === answer.chosen)?.module ?? ''
  const range = typed ? undefined : answer?.range

  useEffect(() => {
    if (focusWanted !== 'box') return
    box.current?.focus()
    box.current?.select()
    watched.store.setState({ focusWanted: null })
  }, [focusWanted, watched])

  return (
    <div className="value-bar">
      <input
        ref={box}
        className="input mono"
        aria-label="Expression"
        placeholder={typed ? 'Type any expression, such as local.tags' : 'Type another expression'}
        spellCheck={false}
        autoComplete="off"
        value={typed?.expression ?? ''}
        onChange={(event) => watched.type(event.target.value, module)}
      />
      {range && (
        <button className="subject-link mono ellipsis" title="Select the expression in the editor" onClick={() => selection.reveal(range)}>
          {placeOf(range)}
        </button>
      )}
      {typed ? <ModuleChoice {...typed} /> : answer && <InstanceChoice answer={answer} />}
      {answer && <span className={`pill ${answer.basis === 'stale-plan' ? 'tone-warning' : 'muted'}`}>{BASIS_WORDS[answer.basis]}</span>}
      <button
        className="icon-button"
        title={COMMANDS['toggle-value-hints'].title}
        aria-label="Values at the ends of lines"
        aria-pressed={hints}
        onClick={toggleValueHints}
      >
        <MessageSquareCode />
      </button>
    </div>
  )
}
