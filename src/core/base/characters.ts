/** Below U+0300, each UTF-16 unit of a line is a character of its own. */
export const MAY_COMBINE = /[\u0300-\uFFFF]/

/** Where each character of a line ends, in UTF-16 units. Terraform counts what a reader sees as one character. */
export function characterEnds(line: string): number[] {
  return Array.from(new Intl.Segmenter().segment(line), ({ index, segment }) => index + segment.length)
}
