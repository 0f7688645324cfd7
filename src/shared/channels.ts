/** The IPC channels between the desktop shell and its preload. */
export const CHANNELS = {
  request: 'whyform:request',
  cancel: 'whyform:cancel',
  event: 'whyform:event',
  chooseFolder: 'whyform:choose-folder',
} as const
