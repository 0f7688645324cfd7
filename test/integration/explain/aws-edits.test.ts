import { expect, test } from 'vitest'
import { playStory, type Story } from '../../support/aws-stories'
import { whyform } from '../../support/cli'
import { scratchFolder } from '../../support/terraform'

const placeOf = ({ range }) => `${range?.filename}:${range?.start.line}`

async function explained(name: string, story: Story, ...flags: string[]) {
  const { dir, plan } = await playStory(name, story)
  const { stdout, stderr, exitCode } = await whyform(['why', '--json', '--plan', plan, ...flags], {
    cwd: dir,
    env: { WHYFORM_HOME: scratchFolder() },
  })
  expect(exitCode, stderr).toBe(0)
  const { changes, edits, causes, summary } = JSON.parse(stdout)
  expect(summary.uncertain).toBe(0)
  const byChange = (describe) =>
    Object.fromEntries(changes.map((change) => [`${change.action} ${change.address}`, describe(change).toSorted()]))
  return {
    causes,
    edits: Object.fromEntries(edits.map((edit) => [`${placeOf(edit)} ${edit.commit?.subject}`, edit])),
    blame: byChange((change) => change.edits.map(({ commit }) => commit?.subject)),
    kinds: byChange((change) => [...new Set(change.causes.map((id) => causes[id - 1].kind))]),
    onBase: changes.filter((change) => change.on_base).map(({ address }) => address),
  }
}

test('a branch of four commits is reviewed apart from what was pending on its base', async () => {
  const commits = [
    { subject: 'Rename the network', file: 'main.tf', from: '"shop"', to: '"store"' },
    { branch: 'feature', subject: 'Move billing', file: 'services.yaml', from: '8081', to: '9091' },
    { subject: 'Rename the bastion', file: 'main.tf', from: 'Name = "bastion"', to: 'Name = "jump"' },
    { subject: 'Enlarge the bastion', file: 'terraform.tfvars', from: 't3.nano', to: 't3.large' },
    { subject: 'Narrow the ingress', file: 'main.tf', from: '10.0.0.0/8', to: '10.0.0.0/16' },
  ]
  const { blame, edits, onBase } = await explained('branch', { commits }, '--base', 'main')
  expect(blame).toEqual({
    'replace aws_instance.bastion': ['Move billing', 'Rename the bastion'],
    'update aws_eip.bastion': ['Move billing'],
    'update aws_security_group.services': ['Move billing', 'Narrow the ingress'],
    'update module.network.aws_vpc.main': ['Rename the network'],
  })
  expect(onBase).toEqual(['module.network.aws_vpc.main'])
  expect(Object.keys(edits)).toHaveLength(5)
  expect(edits).toMatchObject({
    'main.tf:11 Rename the network': { effect: 'changes', on_base: true },
    'services.yaml:4 Move billing': { effect: 'replaces', on_base: false, title: expect.stringMatching(/billing\.port.*8081.*9091/) },
    'main.tf:37 Rename the bastion': { effect: 'rides' },
    'terraform.tfvars:1 Enlarge the bastion': { effect: 'none', note: expect.stringContaining('live.auto.tfvars') },
    'main.tf:26 Narrow the ingress': { effect: 'changes' },
  })
})

test('an inserted zone is one edit, which shifts indexes', async () => {
  const commits = [{ subject: 'Add a zone', file: 'terraform.tfvars', from: '  "eu-west-1c"', to: '  "eu-west-1b",\n  "eu-west-1c"' }]
  const { blame, edits, causes } = await explained('zone', { commits })
  expect(blame).toEqual({
    'replace module.network.aws_subnet.zone[1]': ['Add a zone'],
    'create module.network.aws_subnet.zone[2]': ['Add a zone'],
    'replace aws_instance.bastion': ['Add a zone'],
    'update aws_eip.bastion': ['Add a zone'],
  })
  expect(causes).toHaveLength(1)
  expect(edits).toEqual({
    'terraform.tfvars:4 Add a zone': expect.objectContaining({ kind: 'added', effect: 'replaces', note: expect.stringMatching(/shift/i) }),
  })
})

test('a module upgrade is the one cause of what its new source changes', async () => {
  const commits = [{ subject: 'Upgrade the network', file: 'main.tf', from: 'v1.0.0', to: 'v2.0.0' }]
  const { blame, edits, causes } = await explained('upgrade', { commits })
  expect(blame).toEqual({
    'update module.network.aws_vpc.main': ['Upgrade the network'],
    'replace module.network.aws_subnet.zone[0]': ['Upgrade the network'],
    'replace module.network.aws_subnet.zone[1]': ['Upgrade the network'],
    'replace aws_instance.bastion': ['Upgrade the network'],
    'update aws_eip.bastion': ['Upgrade the network'],
  })
  expect(Object.keys(edits)).toEqual(['main.tf:9 Upgrade the network'])
  expect(causes).toMatchObject([{ kind: 'edit', title: expect.stringMatching(/v1\.0\.0.*v2\.0\.0/) }])
})

test('drift is no edit, in a tag or inside a set', async () => {
  const { blame, kinds } = await explained('drift', {
    commits: [{ subject: 'Rename the bastion', file: 'main.tf', from: 'Name = "bastion"', to: 'Name = "jump"' }],
    drift: (ids) => [
      { Action: 'CreateTags', 'ResourceId.1': ids.aws_vpc, 'Tag.1.Key': 'Name', 'Tag.1.Value': 'by-hand' },
      {
        Action: 'AuthorizeSecurityGroupIngress',
        GroupId: ids.aws_security_group,
        'IpPermissions.1.IpProtocol': 'tcp',
        'IpPermissions.1.FromPort': '22',
        'IpPermissions.1.ToPort': '22',
        'IpPermissions.1.IpRanges.1.CidrIp': '0.0.0.0/0',
      },
    ],
  })
  expect(kinds).toEqual({
    'update aws_instance.bastion': ['edit'],
    'update aws_security_group.services': ['drift'],
    'update module.network.aws_vpc.main': ['drift'],
  })
  expect(blame).toEqual({
    'update aws_instance.bastion': ['Rename the bastion'],
    'update aws_security_group.services': [],
    'update module.network.aws_vpc.main': [],
  })
})
