import { useEffect, useState } from 'react'

/** Gives the focus back when a dialog goes. Radix does so only for one that its own trigger opened. */
export function useReturnFocus(): void {
  const [previous] = useState(document.activeElement)
  useEffect(
    () => () => {
      if (previous instanceof HTMLElement || previous instanceof SVGElement) previous.focus({ preventScroll: true })
    },
    [previous],
  )
}
