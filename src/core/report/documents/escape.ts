import { printableLine } from '../terminal'

const entity = (character: string): string => `&#${character.codePointAt(0)};`

/** For HTML and SVG, in text and in attributes. */
export function html(text: string): string {
  return printableLine(text).replace(/[&<>"']/g, entity)
}

/** An entity is never syntax, and a comment between words stops GitHub from linking mentions, numbers and addresses. */
export function markdown(text: string): string {
  return printableLine(text).replace(
    /[&<>"'`*[\]|\\~$#!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]|@|:(?=\S)/gu,
    (found) => entity(found) + ('@#:'.includes(found) ? '<!-- -->' : ''),
  )
}

/** For a quoted label, in Mermaid's own form of entity. */
export function mermaid(text: string): string {
  return printableLine(text).replace(/[^\p{L}\p{N} ._/,-]/gu, (character) => `#${character.codePointAt(0)};`)
}
