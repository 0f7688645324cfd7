import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { TextDocuments } from 'vscode-languageserver'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { isConfiguration, isVariables } from '../../core/config/module-files'
import { realLocation } from '../files/location'

export const isTerraform = (file: string): boolean => isConfiguration(file) || isVariables(file)

/** Links among its folders are resolved. A file that is itself a link belongs to the module that holds the link. */
export function fileOf(uri: string): string | undefined {
  if (!uri.startsWith('file:')) return undefined
  const file = fileURLToPath(uri)
  return path.join(realLocation(path.dirname(file)), path.basename(file))
}

/** The files that the editor has open, by their absolute paths. */
export class Buffers {
  readonly documents = new TextDocuments(TextDocument)
  private readonly uris = new Map<string, string>()

  constructor() {
    this.documents.onDidOpen(({ document: { uri } }) => {
      const file = fileOf(uri)
      if (file) this.uris.set(file, uri)
    })
    this.documents.onDidClose(({ document }) => {
      for (const [file, uri] of this.uris) if (uri === document.uri) this.uris.delete(file)
    })
  }

  files(): string[] {
    return [...this.uris.keys()]
  }

  get(file: string): TextDocument | undefined {
    return this.documents.get(this.uris.get(file) ?? '')
  }
}
