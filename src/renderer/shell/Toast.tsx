import { useEffect, type ReactNode } from 'react'
import { useShell } from '../state/shell'

const SHOWN_MILLISECONDS = 4000

export function Toast(): ReactNode {
  const toast = useShell((shell) => shell.toast)
  useEffect(() => {
    const timer = toast ? setTimeout(() => useShell.setState({ toast: null }), SHOWN_MILLISECONDS) : undefined
    return () => clearTimeout(timer)
  }, [toast])
  // A screen reader hears only of changes to a region that was already there.
  return <div aria-live="polite">{toast && <p className="toast">{toast.text}</p>}</div>
}
