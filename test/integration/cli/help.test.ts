import { expect, test } from 'vitest'
import { version } from '../../../package.json'
import { createProgram } from '../../../src/main/cli/program'
import { whyform } from '../../support/cli'

test.each(createProgram().commands.map((command) => command.name()))('%s --help shows an example of it', async (name) => {
  const { stdout, exitCode } = await whyform([name, '--help'])
  expect(exitCode).toBe(0)
  expect(stdout.split('Examples:')[1]).toContain(`whyform ${name}`)
})

test('--version prints the package’s', async () => {
  expect((await whyform(['--version'])).stdout).toBe(version)
})
