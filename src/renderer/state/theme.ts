import { create } from 'zustand'

export type Theme = 'light' | 'dark'

const STORAGE_KEY = 'whyform.theme'
const systemIsDark = matchMedia('(prefers-color-scheme: dark)')
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light')

function applyTheme(): Theme {
  const chosen = localStorage.getItem(STORAGE_KEY)
  const theme = chosen === 'light' || chosen === 'dark' ? chosen : systemTheme()
  document.documentElement.dataset.theme = theme
  return theme
}

export const useTheme = create<Theme>(applyTheme)
systemIsDark.addEventListener('change', () => useTheme.setState(applyTheme(), true))

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const theme = useTheme.getState() === 'dark' ? 'light' : 'dark'
  if (theme === systemTheme()) localStorage.removeItem(STORAGE_KEY)
  else localStorage.setItem(STORAGE_KEY, theme)
  useTheme.setState(applyTheme(), true)
}
