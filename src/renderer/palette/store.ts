import { create } from 'zustand'

/** `anything` lists files, or commands after `>`, or blocks after `@`. */
export type PaletteList = 'anything' | 'roots' | 'recent' | 'examples' | 'deleted'

export const usePalette = create<{ list: PaletteList | null; text: string }>(() => ({ list: null, text: '' }))

export const openPalette = (list: PaletteList, text = ''): void => usePalette.setState({ list, text })
export const closePalette = (): void => usePalette.setState({ list: null })
