import type { ReactNode } from 'react'
import { useShell } from '../state/shell'
import { TextPrompt } from '../widgets/TextPrompt'

export function TextDialog(): ReactNode {
  const question = useShell((shell) => shell.textQuestion)
  return question && <TextPrompt key={question.title} {...question} />
}
