import { COMMAND_IDS, COMMANDS, type CommandId } from '../../shared/commands'
import { backend } from '../backend'
import { runCommand } from './commands'

const IS_MAC = navigator.userAgent.includes('Mac')

const keysOf = (id: CommandId): string | undefined => COMMANDS[id].keys ?? (backend.desktop && COMMANDS[id].desktopKeys)

export function describeCommand(id: CommandId): { title: string; keys?: string } {
  const { title, altKey } = COMMANDS[id]
  if (altKey) return { title, keys: IS_MAC ? `⇧⌥${altKey}` : `Shift+Alt+${altKey}` }
  const keys = keysOf(id)
  return { title, keys: keys && (IS_MAC ? `⌘${keys}`.replace('⌘Shift+', '⇧⌘') : `Ctrl+${keys}`) }
}

function commandFor({ key, code, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): CommandId | undefined {
  if (key === 'F1' && !altKey && !ctrlKey && !metaKey) return 'show-commands'
  // On a layout such as Cyrillic, a key goes by its place.
  const name = /^[ -~]+$/.test(key) ? key : code.replace(/^(Key|Digit)/, '')
  if (shiftKey && altKey && !ctrlKey && !metaKey) return COMMAND_IDS.find((id) => COMMANDS[id].altKey === name.toUpperCase())
  if (!(IS_MAC ? metaKey : ctrlKey) || altKey) return undefined
  const pressed = `${shiftKey ? 'Shift+' : ''}${name}`.toLowerCase()
  return COMMAND_IDS.find((id) => keysOf(id)?.toLowerCase() === pressed)
}

export function listenForShortcuts(): void {
  const dispatch = (event: KeyboardEvent): void => {
    const id = commandFor(event)
    if (!id) return
    // This also keeps the native menu from running the command a second time.
    event.preventDefault()
    event.stopPropagation()
    runCommand(id)
  }
  addEventListener('keydown', dispatch, { capture: true })
}
