import { expect, test } from 'vitest'
import { isSensitive } from '../../../src/core/eval/marks'
import { Facts } from '../../../src/core/explain/facts'
import { RootModel } from '../../../src/core/model/root-model'
import { readPlan } from '../../../src/core/plan/read'
import { diskSource } from '../../../src/main/files/disk'
import { editedFolder, resource } from '../../support/explain'
import { planJson } from '../../support/terraform'

const GIVEN = {
  'main.tf': `variable "s" {\nsensitive = true\ndefault = "hunter2"\n}
    variable "m" {\nsensitive = true\ndefault = { a = "first-secret" }\n}
    locals {\nmixed = { a = var.s, b = "open" }\nlist = [var.s, "open"]\n}
    module "m" { source = "./m" }
    ${resource('held', 'input = local.mixed')}${resource('copy', 'input = upper(terraform_data.held.output.a)')}`,
  'm/main.tf': 'output "s" {\nsensitive = true\nvalue = "inner"\n}\noutput "o" { value = "open" }',
}

async function valuesOf(expressions: string[], wrap = (expression: string) => expression) {
  const blocks = expressions.map((expression, index) =>
    resource(`e${index}`, `input = ${expression}`, `triggers_replace = ${wrap(expression)}`),
  )
  const dir = await editedFolder({ ...GIVEN, 'cases.tf': blocks.join('') })
  const model = new RootModel(diskSource(dir), { root: '.', flavour: 'terraform' })
  const plan = readPlan(await planJson(dir), 'terraform')
  model.learn(plan)
  const facts = new Facts(model, plan)
  const changes = expressions.map((_, index) => facts.changeAt(`terraform_data.e${index}`)!)
  return { model, changes, values: changes.map((change) => facts.argument(change, 'input')!) }
}

test('marks what Terraform marks', async () => {
  const expressions = `var.s; var.m; var.m.a; local.mixed; local.mixed.a; local.mixed.b; local.list[1]; module.m.s; module.m.o; "x\${var.s}"
    var.s == ""; !(var.s == ""); length(var.s) + 1; length(local.list); length(var.m); upper(var.s); sha1(var.s); jsonencode(local.mixed)
    nonsensitive(var.s); nonsensitive(var.m).a; nonsensitive(sensitive(local.mixed)).b; sensitive("x"); issensitive(var.s)
    var.s == "" ? "a" : "b"; true ? "a" : var.s; true ? "a" : "b"; [for v in var.m : "c"]; [for v in var.m : "c"][0]; [for v in local.list : v]
    [for v in local.list : v][0]; [for v in ["a"] : v if var.s != ""]; { (var.s) = 1 }; merge(var.m, { z = 1 }).z; merge(local.mixed, {}).b
    keys(local.mixed); keys(var.m); values(local.mixed)[1]; lookup(local.mixed, "b", ""); lookup(local.mixed, "a", ""); element(local.list, 1)
    concat(local.list, ["z"])[2]; compact(local.list)[1]; distinct(local.list); join("", local.list); coalesce("a", var.s); toset(local.list)
    try(var.m.missing, "d"); try(var.m.a, "d"); flatten([local.list])[1]; contains(local.list, "open"); [local.mixed][*].b; zipmap(["a"], [var.s])
    tolist(local.list)[1]; tomap(local.mixed).b; slice(local.list, 1, 2)[0]; reverse(local.list)[0]; "%{for v in local.list}\${v}%{endfor}"
    terraform_data.held.input.a; terraform_data.held.input.b; terraform_data.copy.input`
    .split(/[;\n]/)
    .map((expression) => expression.trim())
  const { changes, values } = await valuesOf(expressions, (expression) => `issensitive(${expression})`)
  const answers = (answer: (index: number) => boolean) => expressions.map((expression, index) => `${expression}: ${answer(index)}`)
  expect(answers((index) => isSensitive(values[index]))).toEqual(answers((index) => changes[index].after!['triggers_replace']))
})

test('hides what is derived from a secret, and only that part', async () => {
  const cases = ['terraform_data.held.output', 'length(terraform_data.copy.output)', 'nonsensitive(md5(var.s))', 'module.m.o']
  const { model, values } = await valuesOf(cases)
  expect(values.map((value) => model.hides(value))).toEqual([true, true, true, false])
  expect([model.hides(values[0], ['a']), model.hides(values[0], ['b'])]).toEqual([true, false])
})
