import { useState } from 'react'

/** The marked item of a cmdk list whose items arrive late. New text starts again from the best match, so Enter always has one. */
export function useMarkedMatch(text: string, ids: string[] | undefined): { value: string; onValueChange: (id: string) => void } {
  const [marked, setMarked] = useState({ text, id: '' })
  const value = ids?.find((id) => marked.text === text && id === marked.id) ?? ids?.[0] ?? ''
  return { value, onValueChange: (id) => setMarked({ text, id }) }
}
