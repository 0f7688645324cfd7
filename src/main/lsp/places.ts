import path from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Location as EditorLocation, Range as EditorRange } from 'vscode-languageserver'
import type { TextDocument } from 'vscode-languageserver-textdocument'
import { cached } from '../../core/base/collections'
import { UserError } from '../../core/base/errors'
import type { Range } from '../../core/base/range'
import { diskSource } from '../files/disk'
import type { Buffers } from './buffers'
import type { RootPlace } from './layouts'
import { Text } from './text'

/** Turns one root's file names and ranges into the editor's. It reads each text once, so it lasts for one answer. */
export class Places {
  private readonly texts = new Map<string, Text>()

  constructor(
    private readonly place: RootPlace,
    private readonly buffers: Buffers,
  ) {}

  buffer(filename: string): TextDocument | undefined {
    return this.buffers.get(path.resolve(this.place.folder, filename))
  }

  uri(filename: string): string {
    const { folder, spelled } = this.place
    return this.buffer(filename)?.uri ?? pathToFileURL(path.resolve(filename.startsWith('../') ? folder : spelled, filename)).href
  }

  text(filename: string): Text {
    return cached(this.texts, filename, () => new Text(this.buffer(filename)?.getText() ?? this.saved(filename)))
  }

  range({ filename, start, end }: Range): EditorRange {
    const text = this.text(filename)
    return { start: text.toEditor(start), end: text.toEditor(end) }
  }

  location(range: Range): EditorLocation {
    return { uri: this.uri(range.filename), range: this.range(range) }
  }

  private saved(filename: string): string {
    try {
      return diskSource(this.place.folder).read(filename) ?? ''
    } catch (error) {
      // A diagnostic that says why the file cannot be read still needs a place.
      if (error instanceof UserError) return ''
      throw error
    }
  }
}
