import type { FocusEvent, ReactNode } from 'react'
import { joinPath } from '../../core/base/paths'
import { useFiles, useFolder } from '../state/hooks'
import { TextPrompt } from '../widgets/TextPrompt'
import type { Naming } from './files'

const WORDS = {
  file: { title: 'New file', detail: 'Its path from the top of the folder. Missing folders are made.', action: 'Create' },
  folder: { title: 'New folder', detail: 'Its path from the top of the folder.', action: 'Create' },
  rename: { title: 'Rename or move', detail: 'Module sources and file() calls that name it are left as they are.', action: 'Rename' },
}

/** The name without its folder or extension, so that typing replaces only that. */
function selectName({ target }: FocusEvent<HTMLInputElement>): void {
  const start = target.value.lastIndexOf('/') + 1
  const dot = target.value.indexOf('.', start + 1)
  target.setSelectionRange(start, dot < 0 ? target.value.length : dot)
}

function OpenNameDialog({ purpose, path }: Naming): ReactNode {
  const { files } = useFolder()
  const initial = purpose === 'rename' ? path : path && `${path}/`
  return (
    <TextPrompt
      {...WORDS[purpose]}
      label="Path"
      initial={initial}
      isComplete={(typed) => !/(^|\/)$/.test(typed) || (purpose === 'folder' && typed !== initial)}
      onFocus={selectName}
      submit={(typed) => (purpose === 'rename' ? files.rename(path, joinPath('.', typed)) : files.create(purpose, joinPath('.', typed)))}
      cancel={() => files.askName(null)}
    />
  )
}

export function NameDialog(): ReactNode {
  const naming = useFiles((files) => files.naming)
  return naming && <OpenNameDialog key={`${naming.purpose} ${naming.path}`} {...naming} />
}
