import { ask } from '../backend'
import { loadDocument, useDocuments } from './documents'

/** The folder whose tabs are on show. Until they are restored, none may be stored over them. */
let restored: string | undefined
let restoring: object | undefined

export function pauseTabMemory(): void {
  restored = restoring = undefined
}

/** Reopens the files that were open when the folder was last used. Resolves to whether any of them is still there. */
export async function restoreTabs(folder: string): Promise<boolean> {
  const turn = (restoring = {})
  const { tabs, active } = await ask('recallTabs', {})
  await Promise.allSettled(tabs.map(loadDocument))
  if (restoring !== turn) return true
  const found = tabs.filter((path) => useDocuments.getState().documents.has(path))
  useDocuments.setState((now) => ({
    tabs: [...new Set([...found, ...now.tabs])],
    active: found.find((path) => path === active) ?? now.active ?? found[0] ?? null,
  }))
  restored = folder
  return found.length > 0
}

useDocuments.subscribe(({ tabs, active }, before) => {
  if (restored !== undefined && (tabs !== before.tabs || active !== before.active))
    ask('rememberTabs', { folder: restored, tabs, active }).catch(() => undefined)
})
