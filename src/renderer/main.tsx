import './theme.css'
import './base.css'
import { createRoot } from 'react-dom/client'
import { App } from './shell/App'
import { connect } from './shell/connect'
import { listenForShortcuts } from './shell/shortcuts'
import { acceptDrops } from './shell/drops'

listenForShortcuts()
acceptDrops()
connect()
createRoot(document.getElementById('root')!).render(<App />)
