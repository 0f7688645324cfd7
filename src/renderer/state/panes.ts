import { createStore } from 'zustand'
import { showPane } from './appearance'

export type SidebarTab = 'causes' | 'findings' | 'files' | 'history'
export type DetailsTab = 'details' | 'value' | 'output' | 'check'

/** Which tab is in front in the sidebar and in the details. */
export class Panes {
  readonly store = createStore<{ sidebarTab: SidebarTab; detailsTab: DetailsTab }>(() => ({ sidebarTab: 'causes', detailsTab: 'details' }))

  showSidebar(sidebarTab: SidebarTab): void {
    showPane('sidebar')
    this.store.setState({ sidebarTab })
  }

  showDetails(detailsTab: DetailsTab): void {
    showPane('details')
    this.store.setState({ detailsTab })
  }
}
