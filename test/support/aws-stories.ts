import { cpSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { findBinary } from '../../src/main/terraform/binary'
import { commitAll, git, newRepository } from './repository'
import { apply, planJson, scratchFolder, writeFiles } from './terraform'

const FIXTURES = path.resolve('test/fixtures/aws')
const MODULE_URL = 'https://git.example.invalid/network.git'
/** The address in `provider.tf`. */
const EMULATOR = 'http://127.0.0.1:5566'
/** Set it, with `moto_server -p 5566` running, to record the plans again. */
const recording = process.env.WHYFORM_RECORD_AWS === '1'

export interface Story {
  /** Made after the apply, on a branch when they have a name for one. */
  commits: { subject: string; file: string; from: string; to: string; branch?: string }[]
  /** EC2 requests that go behind Terraform's back, given the id of each resource type. */
  drift?: (ids: Record<string, string>) => Record<string, string>[]
}

function rewrite(dir: string, file: string, from: string, to: string) {
  const text = readFileSync(path.join(dir, file), 'utf8')
  if (!text.includes(from)) throw new Error(`${file} does not hold ${from}`)
  writeFiles(dir, { [file]: text.replace(from, to) })
}

async function repositoryOf(fixture: string) {
  const dir = scratchFolder()
  cpSync(path.join(FIXTURES, fixture), dir, { recursive: true })
  await newRepository(dir)
  await commitAll(dir, 'Start')
  return dir
}

/** Version 2 turns host names on, and makes the subnets larger. */
async function publishedModule() {
  const dir = await repositoryOf('network')
  await git(dir, 'tag', 'v1.0.0')
  rewrite(dir, 'main.tf', 'hostnames = false', 'hostnames = true')
  rewrite(dir, 'main.tf', 'var.cidr, 8', 'var.cidr, 4')
  await commitAll(dir, 'Release 2')
  await git(dir, 'tag', 'v2.0.0')
  return dir
}

async function installModule(dir: string, published: string) {
  const env = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: `url.${pathToFileURL(published).href}.insteadOf`, GIT_CONFIG_VALUE_0: MODULE_URL }
  await execa((await findBinary(dir, process.env)).path, ['get'], { cwd: dir, env: { ...env, CHECKPOINT_DISABLE: '1' } })
}

async function makeDrift(dir: string, drift: NonNullable<Story['drift']>) {
  const { resources } = JSON.parse(readFileSync(path.join(dir, 'terraform.tfstate'), 'utf8'))
  const ids = Object.fromEntries(resources.map(({ type, instances }) => [type, instances[0].attributes.id]))
  // The emulator reads the region and the service from this header, and checks no signature.
  const headers = { authorization: 'AWS4-HMAC-SHA256 Credential=test/20260101/eu-west-1/ec2/aws4_request' }
  for (const request of drift(ids)) {
    const response = await fetch(EMULATOR, { method: 'POST', headers, body: new URLSearchParams({ Version: '2016-11-15', ...request }) })
    if (!response.ok) throw new Error(await response.text())
  }
}

/** A repository in which the story has happened, with its module installed, and the plan that the AWS provider made of it. */
export async function playStory(name: string, { commits, drift }: Story) {
  const [dir, published] = await Promise.all([repositoryOf('root'), publishedModule()])
  if (recording) {
    await installModule(dir, published)
    await apply(dir)
    if (drift) await makeDrift(dir, drift)
  }
  for (const { subject, file, from, to, branch } of commits) {
    if (branch) await git(dir, 'switch', '--create', branch)
    rewrite(dir, file, from, to)
    await commitAll(dir, subject)
  }
  await installModule(dir, published)
  if (recording) writeFiles(FIXTURES, { [`${name}.json`]: await planJson(dir) })
  return { dir, plan: path.join(FIXTURES, `${name}.json`) }
}
