import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { apply, scratchFolder, terraform } from '../../support/terraform'

const FILES = {
  'main.tf': `
    variable "token" {
      default   = "hunter2-token"
      sensitive = true
    }
    resource "terraform_data" "a" { input = "stored" }
    module "net" {
      source   = "./net"
      for_each = yamldecode(file("ranges.yaml"))
      range    = each.value
    }`,
  'net/main.tf': 'variable "range" {}\nlocals {\n  subnet = cidrsubnet(var.range, 8, 1)\n}\n',
  'ranges.yaml': 'eu: 10.1.0.0/16\nus: 10.2.0.0/16\n',
}

const value = (cwd: string, ...args: string[]) =>
  execa(process.execPath, [path.resolve('bin/whyform.js'), 'value', ...args], { cwd, reject: false })

test('gives a value in a module instance, with the line that decides it, before any init', async () => {
  const { stdout, exitCode } = await value(scratchFolder(FILES), 'local.subnet', '--module', 'module.net["us"]', '--static', '--json')
  expect(exitCode).toBe(0)
  expect(JSON.parse(stdout)).toMatchObject({ value: '10.2.1.0/24', withheld: [] })
  expect(stdout).toContain('us: 10.2.0.0/16')
  expect(stdout).not.toContain('10.1.0.0')
})

test('cites the lines of a file that fileset finds and a function decodes', async () => {
  const dir = scratchFolder({ 'main.tf': '', 'teams/a.json': '{\n"quota": 500\n}\n' })
  const { stdout } = await value(dir, '{ for name in fileset("teams", "*") : name => jsondecode(file("teams/${name}")) }', '--static')
  expect(stdout).toContain('teams/a.json:2')
})

test('a plan adds what resources give, and a secret stays hidden', async () => {
  const dir = scratchFolder(FILES)
  await terraform(dir, 'init')
  await apply(dir)
  const { stdout } = await value(dir, '[terraform_data.a.output, upper(var.token)]', '--json')
  expect(JSON.parse(stdout)).toMatchObject({ value: ['stored', null], withheld: [{ path: [1], status: 'sensitive' }] })
  expect(stdout).not.toMatch(/hunter2/i)
})

test('an expression that fails exits with 2, and one that cannot be read with 1', async () => {
  const dir = scratchFolder(FILES)
  expect(await value(dir, '[1][3]', '--static')).toMatchObject({ exitCode: 2 })
  expect(await value(dir, 'local.', '--static')).toMatchObject({ exitCode: 1, stdout: '' })
})
