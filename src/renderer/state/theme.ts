import { create } from 'zustand'
import { changeAppearance, useAppearance } from './appearance'

export type Theme = 'light' | 'dark'

const systemIsDark = matchMedia('(prefers-color-scheme: dark)')
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light')

function applyTheme(): Theme {
  const theme = useAppearance.getState().theme ?? systemTheme()
  document.documentElement.dataset.theme = theme
  return theme
}

export const useTheme = create<Theme>(applyTheme)
const followTheme = (): void => useTheme.setState(applyTheme(), true)
systemIsDark.addEventListener('change', followTheme)
useAppearance.subscribe(followTheme)

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark'
  changeAppearance({ theme: theme === systemTheme() ? null : theme })
}
