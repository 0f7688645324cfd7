import { useEffect, useRef, useState, type RefObject } from 'react'
import type { View, ViewOptions } from '../../core/view/types'
import type { Problem } from '../../shared/api'
import { problemOf } from '../backend'
import { isStale } from '../state/lifetime'
import { useQuery } from '../state/query'
import { columnsOf } from './columns'
import { noteFirstPicture } from './first-picture'
import { layOut, shapeKeyOf, type Layout } from './layout'
import { ringOf } from './ring'

/** A view together with its layout and the options that asked for it. */
export interface Picture {
  options: ViewOptions
  view: View
  layout: Layout
}

/** Keeps the old picture until the next is ready, and lays out again only when the shape has changed. */
export function usePicture(
  options: ViewOptions,
  pane: RefObject<HTMLElement | null>,
): { picture: Picture | undefined; problem: Problem | null; busy: boolean } {
  const { value: view, problem, loading } = useQuery('view', options)
  const [picture, setPicture] = useState<Picture>()
  const [failure, setFailure] = useState<Problem | null>(null)
  const last = useRef<{ key: string; layout: Layout; options: ViewOptions }>(undefined)
  const queue = useRef(Promise.resolve())

  useEffect(() => {
    if (!view || loading) return undefined
    const drawing = new AbortController()
    const draw = async (): Promise<void> => {
      drawing.signal.throwIfAborted()
      const key = shapeKeyOf(view)
      const before = last.current
      const size = { width: pane.current?.clientWidth || 1, height: pane.current?.clientHeight || 1 }
      const flow = before?.options === options ? before.layout.flow : undefined
      const { kind } = options.scope
      const layout =
        before?.key === key
          ? before.layout
          : (kind === 'cycle' && ringOf(view)) || (kind === 'path' && columnsOf(view, size)) || (await layOut(view, size, flow))
      last.current = { key, layout, options }
      drawing.signal.throwIfAborted()
      setPicture({ options, view, layout })
      setFailure(null)
    }
    // One at a time, so that views superseded by further typing never reach ELK.
    queue.current = queue.current.then(draw).catch((error: unknown) => {
      if (!isStale(error)) setFailure(problemOf(error))
    })
    return () => drawing.abort()
  }, [view, loading, options, pane])

  const trouble = problem ?? failure
  useEffect(() => {
    // After the frame that paints it.
    if (picture || trouble) requestAnimationFrame(() => setTimeout(noteFirstPicture))
  }, [picture, trouble])
  return { picture, problem: trouble, busy: !trouble && (loading || picture?.options !== options || picture.view !== view) }
}
