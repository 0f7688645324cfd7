import { useCallback, useEffect, useRef, useState } from 'react'
import type { ValuePage, ValueSubject } from '../../core/results/value'
import type { Problem } from '../../shared/api'
import { ask, problemOf } from '../backend'
import { useWorkspace } from '../state/hooks'
import { isStale } from '../state/lifetime'
import { PAGE_SIZE, type PageName } from './rows'
import { valuesRevision } from './words'

interface Pages {
  pages: ReadonlyMap<string, ValuePage | null>
  problem: Problem | undefined
  /** Fetches those that are missing or out of date. An old page stays until the next has arrived. */
  need: (names: PageName[]) => void
}

/** Fetches a value a page at a time, so that its size costs nothing until it is scrolled through. */
export function usePages(subject: ValueSubject): Pages {
  const edition = JSON.stringify([subject, useWorkspace(valuesRevision)])
  const [pages, setPages] = useState<Pages['pages']>(new Map())
  const [failure, setFailure] = useState<{ edition: string; problem: Problem }>()
  const asking = useRef<{ edition: string; keys: Set<string>; questions: AbortController }>(null)

  useEffect(
    () => () => {
      asking.current?.questions.abort()
      asking.current = null
    },
    [],
  )

  const need = useCallback(
    (names: PageName[]) => {
      if (asking.current?.edition !== edition) {
        asking.current?.questions.abort()
        asking.current = { edition, keys: new Set(), questions: new AbortController() }
      }
      const { keys, questions } = asking.current
      for (const { key, path, offset } of names.filter((name) => !keys.has(name.key))) {
        keys.add(key)
        ask('valuePage', { subject, path, offset, limit: PAGE_SIZE }, questions.signal).then(
          (page) => setPages((before) => new Map(before).set(key, page)),
          (error: unknown) => isStale(error) || setFailure({ edition, problem: problemOf(error) }),
        )
      }
    },
    [edition, subject],
  )

  return { pages, problem: failure?.edition === edition ? failure.problem : undefined, need }
}
