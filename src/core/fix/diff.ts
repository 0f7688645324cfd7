import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff'
import { joinPath } from '../base/paths'
import type { RootModel } from '../model/root-model'
import type { FileEdit } from '../results/fix'

function maskedText({ configuration, secrets }: RootModel, path: string, text: string): string {
  const file = configuration.files.get(path)
  return (file ? secrets.maskSpan({ file, start: 0, end: file.text.length }) : secrets.mask(text)).replaceAll('\r\n', '\n')
}

/** Where the folder lies: its whole path, and how many of the last names in that are inside a repository. */
export interface Whereabouts {
  folder: string
  depth: number
}

/** A patch cannot climb, so one that leaves the folder starts from the top of the repository, or else from the folder that holds it all. */
function startOf(files: FileEdit[], { folder, depth }: Whereabouts): string {
  const climb = Math.max(0, ...files.map(({ path }) => path.split('/').lastIndexOf('..') + 1))
  return climb === 0 ? '' : joinPath(...folder.split(/[/\\]/).slice(-Math.max(climb, depth)))
}

export function maskedDiff(files: FileEdit[], unedited: RootModel, edited: RootModel, whereabouts: Whereabouts): string {
  const start = startOf(files, whereabouts)
  const diffOf = ({ path, before, after }: FileEdit): string =>
    createTwoFilesPatch(
      `a/${joinPath(start, path)}`,
      `b/${joinPath(start, path)}`,
      maskedText(unedited, path, before),
      maskedText(edited, path, after),
      undefined,
      undefined,
      { context: 3, headerOptions: FILE_HEADERS_ONLY },
    )
  return files.map(diffOf).join('')
}
