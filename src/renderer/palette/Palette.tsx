import * as Dialog from '@radix-ui/react-dialog'
import { Command } from 'cmdk'
import { useEffect, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { attempt } from '../state/shell'
import { useMarkedMatch } from '../widgets/marked-match'
import { useReturnFocus } from '../widgets/return-focus'
import { useChoices, type Choice } from './choices'
import './palette.css'
import { closePalette, usePalette, type PaletteList } from './store'

const PROMPTS: Record<PaletteList, string> = {
  anything: 'Go to a file, or type > for a command or @ for a block',
  roots: 'Choose a root module',
  deleted: 'Restore a deleted file or folder',
  recent: 'Open a recent folder',
  examples: 'Open a scratch copy of an example',
}

function choose({ run }: Choice): void {
  // The focus goes back first, so that the choice can move it on.
  flushSync(closePalette)
  attempt(run())
}

function OpenPalette({ list }: { list: PaletteList }): ReactNode {
  const text = usePalette((palette) => palette.text)
  const choices = useChoices(list, text)
  const marked = useMarkedMatch(
    text,
    choices?.map(({ id }) => id),
  )
  useReturnFocus()
  // A quick typist presses Enter before the host has answered.
  const [enteredOn, setEnteredOn] = useState<string>()
  const awaited = enteredOn === text ? choices?.[0] : undefined
  useEffect(() => {
    const timer = awaited && setTimeout(() => choose(awaited))
    return () => clearTimeout(timer)
  }, [awaited])
  return (
    <Dialog.Root open onOpenChange={closePalette}>
      <Dialog.Portal>
        <Dialog.Overlay className="modal-overlay palette-overlay" />
        {/* Radix would select the prefix, and typing would then replace it. */}
        <Dialog.Content className="modal palette" aria-describedby={undefined} onOpenAutoFocus={(event) => event.preventDefault()}>
          <Dialog.Title hidden>Palette</Dialog.Title>
          <Command label={PROMPTS[list]} shouldFilter={false} vimBindings={false} loop {...marked}>
            <Command.Input
              autoFocus
              className="input"
              placeholder={PROMPTS[list]}
              value={text}
              onKeyDown={({ key }) => setEnteredOn(key === 'Enter' && !choices ? text : undefined)}
              onValueChange={(typed) => usePalette.setState({ text: typed })}
            />
            <Command.List hidden={!choices?.length}>
              {choices?.map((choice) => (
                <Command.Item key={choice.id} value={choice.id} onSelect={() => choose(choice)}>
                  <span className="palette-label">{choice.label}</span>
                  <span className="palette-detail ellipsis muted">{choice.detail}</span>
                  <span className="muted">{choice.hint}</span>
                </Command.Item>
              ))}
            </Command.List>
            {choices?.length === 0 && (
              <p className="muted" role="status">
                Nothing matches.
              </p>
            )}
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}

export function Palette(): ReactNode {
  const list = usePalette((palette) => palette.list)
  return list && <OpenPalette list={list} />
}
