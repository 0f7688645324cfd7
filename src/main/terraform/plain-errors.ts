import { stripVTControlCharacters } from 'node:util'
import { scrubLines } from './messages'
import type { Outcome } from './process'

const HEADLINE = /^(?=(?:Error|Warning): )/m
const PLACE = /^ {2}on (.+?) line (\d+)(?:, in .*)?:$/m
const ADDRESS = /^ {2}with (\S.*),$/m
const CONTEXT = /^ {2}(on|with) /

function diagnosticOf(block: string, env: NodeJS.ProcessEnv): object {
  const [headline = '', ...rest] = scrubLines(block, env)
  const [, filename, line] = PLACE.exec(block) ?? []
  const start = { line: Number(line), column: 1 }
  return {
    severity: 'error',
    summary: headline.slice('Error: '.length).trim(),
    detail: rest
      .filter((text) => !CONTEXT.test(text))
      .map((text) => text.trim())
      .join(' '),
    address: ADDRESS.exec(block)?.[1],
    range: filename === undefined ? undefined : { filename, start, end: start },
  }
}

/**
 * The errors that a command printed as text, as the `-json` messages that they should have been, without their snippets.
 * A remote run prints its errors so, as does any failure that comes before `-json` takes effect.
 */
export function plainErrorsAsMessages({ stdout, stderr }: Pick<Outcome, 'stdout' | 'stderr'>, env: NodeJS.ProcessEnv): string {
  return [stdout, stderr]
    .flatMap((text) => stripVTControlCharacters(text).replaceAll('\r', '').split(/^╵/m))
    .flatMap((text) => text.replaceAll(/^(\{.*|╷|│ ?)/gm, '').split(HEADLINE))
    .filter((block) => block.startsWith('Error: '))
    .map((block) => `\n${JSON.stringify({ type: 'diagnostic', diagnostic: diagnosticOf(block, env) })}`)
    .join('')
}
