import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '../shared/api'
import { CHANNELS } from '../shared/channels'

const backend: Bridge = {
  request: (name, params, id) => ipcRenderer.invoke(CHANNELS.request, name, params, id),
  cancel: (id) => void ipcRenderer.invoke(CHANNELS.cancel, id),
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
