import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Backend } from '../shared/api'
import { CHANNELS } from '../shared/channels'

const backend: Backend = {
  request: (name, params) => ipcRenderer.invoke(CHANNELS.request, name, params),
  on(name, listener) {
    const channel = `${CHANNELS.event}:${name}`
    // The IPC event stays here, because it leads back to ipcRenderer.
    const relay = (_event: unknown, payload: Parameters<typeof listener>[0]): void => listener(payload)
    ipcRenderer.on(channel, relay)
    return () => void ipcRenderer.off(channel, relay)
  },
  desktop: {
    chooseFolder: () => ipcRenderer.invoke(CHANNELS.chooseFolder),
    pathOf: (file) => webUtils.getPathForFile(file as File),
  },
}

contextBridge.exposeInMainWorld('whyform', backend)
