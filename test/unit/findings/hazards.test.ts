import { describe, expect, test } from 'vitest'
import { findingsOf } from '../../../src/core/api/findings'
import { lookup, resource } from '../../support/explain'
import { modelOf } from '../../support/model'

const found = (rule, files, options?) => findingsOf(modelOf(files, options)).filter((finding) => finding.rule === rule)
const linesOf = ({ steps }) => steps.flatMap(({ snippets }) => snippets)

describe('changes-every-run', () => {
  const check = (...blocks) =>
    found('changes-every-run', { 'main.tf': `locals {\nboth = { now = timestamp(), fixed = 1 }\n}\n${blocks.join('')}` })

  test('follows the value to the argument that it feeds', () => {
    const [finding] = check(resource('r', 'input = local.both.now'))
    expect(linesOf(finding)).toEqual(['both = { now = timestamp(), fixed = 1 }', 'input = local.both.now'])
  })

  test.each([
    ['another part of the value', ['input = local.both.fixed']],
    ['an ignored argument', ['input = uuid()', 'lifecycle {\nignore_changes = [input]\n}']],
    ['an ignored key', ['input = local.both', 'lifecycle {\nignore_changes = [input["now"]]\n}']],
    ['a resource that ignores all', ['input = uuid()', 'lifecycle {\nignore_changes = all\n}']],
    ['a resource with no instances', ['count = 0', 'input = uuid()']],
    ['a provisioner', ['provisioner "local-exec" {\ncommand = timestamp()\n}']],
    ['a silenced line', ['# whyform:ignore cycle, changes-every-run', 'input = uuid()']],
  ])('spares %s', (_, lines) => expect(check(resource('r', ...lines))).toEqual([]))

  test('follows it into a module', () => {
    const files = {
      'main.tf': 'module "m" {\nsource = "./m"\nv = uuid()\n}',
      'm/main.tf': `variable "v" {}\n${resource('r', 'input = var.v')}`,
    }
    expect(found('changes-every-run', files)).toMatchObject([{ subject: 'module.m.terraform_data.r', range: { filename: 'main.tf' } }])
  })
})

describe('module-depends-on-defers-data', () => {
  const check = (entry, child, options?) =>
    found(
      'module-depends-on-defers-data',
      {
        'main.tf': `${resource('a', 'count = 1')}${lookup('d')}module "m" {\nsource = "./m"\ndepends_on = [${entry}]\n}`,
        'm/main.tf': child,
      },
      options,
    )

  test('says which data sources wait and what they feed', () => {
    const child =
      lookup('z') +
      resource('fed', 'input = data.terraform_remote_state.z.outputs') +
      resource('ordered', 'depends_on = [data.terraform_remote_state.z]')
    expect(check('terraform_data.a', child)[0].steps.map(({ address }) => address)).toEqual([
      'module.m',
      'module.m.data.terraform_remote_state.z',
      'module.m.terraform_data.fed',
    ])
  })

  test('needs a data source that exists, and a resource to wait for', () => {
    expect(check('terraform_data.a', lookup('z', 'count = 0'))).toEqual([])
    expect(check('data.terraform_remote_state.d', lookup('z'))).toEqual([])
  })

  test('an indexed entry defers nothing in OpenTofu', () => {
    expect(check('terraform_data.a[0]', lookup('z'))).toHaveLength(1)
    expect(check('terraform_data.a[0]', lookup('z'), { flavour: 'tofu' })).toEqual([])
  })
})
