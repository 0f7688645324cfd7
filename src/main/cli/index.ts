import { UserError } from '../../core/base/errors'
import { printable } from '../../core/report/terminal'
import { createProgram, withDoubleDashes } from './program'

// A reader such as `head` may close the pipe before the answer ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

function report(error: unknown): void {
  if (!(error instanceof UserError)) throw error
  console.error(printable(`Error: ${error.message}\n${error.advice}`))
  process.exitCode = 1
}

createProgram()
  .parseAsync(withDoubleDashes(process.argv.slice(2)), { from: 'user' })
  .catch(report)
