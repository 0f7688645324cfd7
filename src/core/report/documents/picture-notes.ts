export const NOTE_SIZE = 11
export const NOTE_HEIGHT = 16
export const MIN_NOTE_WIDTH = 360
const NOTE_ADVANCE = 6.7

/** Breaks the notes under a picture into monospaced lines, as SVG wraps no text. */
export function noteLines(text: string, width: number): string[] {
  const most = Math.floor(width / NOTE_ADVANCE)
  return text.match(new RegExp(`\\S.{0,${most - 1}}(?= |$)|\\S{1,${most}}`, 'gu')) ?? []
}
