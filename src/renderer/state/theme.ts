import { create } from 'zustand'
import { changeAppearance, useAppearance } from './appearance'

export type Theme = 'light' | 'dark'

const systemIsDark = matchMedia('(prefers-color-scheme: dark)')
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light')

export const useTheme = create<Theme>(systemTheme)

/** Keeps the page in the chosen theme, or else the system's. */
export function followTheme(): void {
  const apply = (): void => {
    const theme = useAppearance.getState().theme ?? systemTheme()
    document.documentElement.dataset.theme = theme
    useTheme.setState(theme, true)
  }
  apply()
  systemIsDark.addEventListener('change', apply)
  useAppearance.subscribe(apply)
}

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark'
  changeAppearance({ theme: theme === systemTheme() ? null : theme })
}
