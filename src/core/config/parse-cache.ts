import { parse, type ParsedFile } from '../hcl/parse'

export interface Parser {
  /** Called before each load. */
  startLoad?(): void
  parse(filename: string, text: string): ParsedFile
}

/** Keeps the syntax trees of one load for the next, so that an edit parses one file. */
export class ParseCache implements Parser {
  #previous = new Map<string, ParsedFile>()
  #current = new Map<string, ParsedFile>()

  /** Forgets every file that the last load did not use. */
  startLoad(): void {
    this.#previous = this.#current
    this.#current = new Map()
  }

  parse(filename: string, text: string): ParsedFile {
    const known = this.#current.get(filename) ?? this.#previous.get(filename)
    const parsed = known?.file.text === text ? known : parse(filename, text)
    this.#current.set(filename, parsed)
    return parsed
  }
}
