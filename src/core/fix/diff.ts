import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff'
import type { RootModel } from '../model/root-model'
import type { FileEdit } from '../results/fix'

function maskedText({ configuration, secrets }: RootModel, path: string, text: string): string {
  const file = configuration.files.get(path)
  return (file ? secrets.maskSpan({ file, start: 0, end: file.text.length }) : secrets.mask(text)).replaceAll('\r\n', '\n')
}

export function maskedDiff(files: FileEdit[], unedited: RootModel, edited: RootModel): string {
  const diffOf = ({ path, before, after }: FileEdit): string =>
    createTwoFilesPatch(
      `a/${path}`,
      `b/${path}`,
      maskedText(unedited, path, before),
      maskedText(edited, path, after),
      undefined,
      undefined,
      { context: 3, headerOptions: FILE_HEADERS_ONLY },
    )
  return files.map(diffOf).join('')
}
