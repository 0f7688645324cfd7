import { useEffect, useState, type ReactNode } from 'react'
import { durationOf } from './format'

export function Elapsed({ since }: { since: number }): ReactNode {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  return <time dateTime={new Date(since).toISOString()}>{durationOf(now - since)}</time>
}
