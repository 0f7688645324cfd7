import { spawnSync } from 'node:child_process'

const MAX_OUTPUT_BYTES = 2 ** 30
const TIMEOUT_MS = 60_000

/** A repository's own settings could otherwise start a program, or reshape what is printed. */
const SETTINGS = ['core.fsmonitor=false', 'log.showSignature=false', 'log.follow=false', 'i18n.logOutputEncoding=UTF-8']

/** A hook hands these down for its own repository, and they would override the folder's. */
const INHERITED = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|\w+_PATHSPECS)$/

/** A Git that is too old for `GIT_NO_LAZY_FETCH` is stopped from fetching by having no protocol. */
const READ_ONLY = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' }

export interface GitOutput {
  /** `null` when Git did not start, or was stopped. */
  status: number | null
  bytes: Buffer
  text: string
  /** The first line of its error output. */
  complaint: string
}

/** Runs Git in one folder. It blocks, because the core asks for old texts in mid-evaluation. */
export class Git {
  readonly folder: string
  readonly #program: string

  constructor(program: string, folder: string) {
    this.#program = program
    this.folder = folder
  }

  in(folder: string): Git {
    return new Git(this.#program, folder)
  }

  run(args: string[], input = ''): GitOutput {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)))
    const { status, stdout, stderr, error } = spawnSync(this.#program, [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      cwd: this.folder,
      env: { ...env, ...READ_ONLY },
      input,
      maxBuffer: MAX_OUTPUT_BYTES,
      timeout: TIMEOUT_MS,
      windowsHide: true,
    })
    const bytes = (stdout as Buffer | null) ?? Buffer.alloc(0)
    const [line = ''] = (String(stderr ?? '') || (error?.message ?? '')).split('\n')
    return {
      status,
      bytes,
      get text() {
        return bytes.toString()
      },
      complaint: line.replace(/^(fatal|error|warning): /, ''),
    }
  }

  /** For a command whose input and output are fields that end in NUL. */
  fields(args: string[], input: string[] = []): string[] {
    return this.run(args, input.map((field) => `${field}\0`).join(''))
      .text.split('\0')
      .slice(0, -1)
  }
}
