import { UserError } from '../../core/base/errors'
import { printable } from '../../core/report/terminal'
import { createProgram, withDoubleDashes } from './program'

function report(error: unknown): void {
  if (!(error instanceof UserError)) throw error
  console.error(printable(`Error: ${error.message}\n${error.advice}`))
  process.exitCode = 1
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe before the answer ends.
  if (error.code === 'EPIPE') return
  report(new UserError('Standard output cannot be written, so the answer is incomplete.', error.message))
  process.exit()
})

createProgram()
  .parseAsync(withDoubleDashes(process.argv.slice(2)), { from: 'user' })
  .catch(report)
