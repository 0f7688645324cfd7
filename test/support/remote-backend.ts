import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { scratchFolder } from './terraform'

export const backendBlock = (header: string) =>
  `terraform {\n  ${header} {\n    hostname     = "localhost"\n    organization = "acme"\n    workspaces { name = "app" }\n  }\n}\n`

/** As much of HCP Terraform's API, on loopback, as real Terraform needs to init and plan. Its runs fail if `log` holds an error. */
export async function remoteBackend() {
  const remote = { log: '', running: false, runs: [] as Record<string, unknown>[], cancels: 0 }
  const one = (type: string, id: string, attributes: object, relationships = {}) => ({ data: { type, id, attributes, relationships } })
  const failed = () => remote.log.includes('rror')
  const workspace = one('workspaces', 'ws-1', {
    name: 'app',
    'execution-mode': 'remote',
    operations: true,
    'terraform-version': 'latest',
    permissions: { 'can-queue-run': true },
  })
  const upload = () => one('configuration-versions', 'cv-1', { status: 'uploaded', 'upload-url': `${origin}/upload` })
  const plan = () =>
    one('plans', 'plan-1', { status: remote.running ? 'running' : failed() ? 'errored' : 'finished', 'log-read-url': `${origin}/log` })
  const run = () => ({
    ...one(
      'runs',
      'run-1',
      { status: remote.running ? 'planning' : failed() ? 'errored' : 'planned_and_saved', actions: { 'is-cancelable': remote.running } },
      { plan: { data: { type: 'plans', id: 'plan-1' } }, workspace: { data: { type: 'workspaces', id: 'ws-1' } } },
    ),
    included: [plan().data, workspace.data],
  })
  const routes: [RegExp, (body: string, query: URLSearchParams) => object | string][] = [
    [/^GET .*\/ping$|^PUT \/upload$/, () => ''],
    [/entitlement-set$/, () => one('entitlement-sets', 'org-1', { operations: true })],
    [/^GET .*\/workspaces$/, () => ({ data: [workspace.data], meta: { pagination: { 'current-page': 1, 'total-pages': 1 } } })],
    [/workspaces\/(app|ws-1)$/, () => workspace],
    [/vars$/, () => ({ data: [] })],
    [/configuration-versions(\/cv-1)?$/, upload],
    [/^POST .*\/runs$/, (body) => (remote.runs.push(JSON.parse(body).data.attributes), run())],
    [/actions\/cancel$/, () => (remote.cancels++, '')],
    [/runs\/run-1$/, run],
    [/run-events$/, () => ({ data: [] })],
    [/plans\/plan-1$/, plan],
    [
      /^GET \/log$/,
      (_, query) =>
        Buffer.from(`\x02${remote.log}\n${remote.running ? '' : '\x03'}`)
          .subarray(Number(query.get('offset')))
          .toString(),
    ],
  ]
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    const { pathname, searchParams } = new URL(request.url!, origin)
    const answer = routes.find(([route]) => route.test(`${request.method} ${pathname}`))?.[1](body, searchParams)
    // The API also answers 404 to whoever lacks a right, as for a plan's JSON.
    response.writeHead(answer === undefined ? 404 : 200, { 'Content-Type': 'application/vnd.api+json', 'TFP-API-Version': '2.6' })
    response.end(typeof answer === 'object' ? JSON.stringify(answer) : answer)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const services = ['tfe.v2', 'tfe.v2.1', 'state.v2'].map((name) => `"${name}" = "${origin}/api/v2/"`).join('\n')
  const config = `host "localhost" {\nservices = {\n${services}\n}\n}\ncredentials "localhost" {\ntoken = "test"\n}\n`
  const env = { ...process.env, TF_CLI_CONFIG_FILE: path.join(scratchFolder({ 'cli.tfrc': config }), 'cli.tfrc') }
  return Object.assign(remote, { env })
}
