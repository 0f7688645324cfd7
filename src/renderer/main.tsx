import './theme.css'
import './base.css'
import { createRoot } from 'react-dom/client'
import { App } from './shell/App'
import { connect } from './shell/connect'
import { acceptDrops } from './shell/drops'
import { listenForShortcuts } from './shell/shortcuts'
import { followTheme } from './state/theme'

followTheme()
listenForShortcuts()
acceptDrops()
connect()
createRoot(document.getElementById('root')!).render(<App />)
