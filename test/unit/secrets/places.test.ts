import { expect, test } from 'vitest'
import { interpret } from '../../../src/core/api/interpret'
import { SourceFile } from '../../../src/core/hcl/source'
import { modelOf } from '../../support/model'

const change = (address: string, after: object, sensitive: object = {}) => ({
  address,
  mode: 'managed',
  type: address.split('.')[0],
  name: address.split('.')[1],
  change: { actions: ['create'], after, after_sensitive: sensitive },
})
const planOf = (changes: object[], complete = true) => ({
  json: JSON.stringify({ format_version: '1.2', complete, resource_changes: changes }),
})
const stored = (model) =>
  model
    .maskedSources()
    .map(([, text]) => text)
    .join('\n')

const MAIN = `locals {\nprefix = "shop"\nword = "hunter2"\n}
resource "db" "a" {\nname = "\${local.prefix}-db"\ndsn = "\${local.prefix}:\${local.word}@\${db.x.id}"\n}
resource "db" "off" {\ncount = 0\nname = "spare"\ndsn = "hunter3"\n}`
const PLAN = planOf([change('db.a', { name: 'shop-db' }, { dsn: true })])

test('masks what flows into an argument that the provider marks, except what the plan shows openly', () => {
  const model = modelOf({ 'main.tf': MAIN })
  interpret(model, PLAN)
  expect(stored(model)).not.toContain('hunter')
  expect(stored(model)).toMatch(/prefix = "shop"[^]*name = "spare"/)
})

test('an equal text elsewhere does not make a literal open', () => {
  const model = modelOf({ 'main.tf': MAIN.replace('hunter2', 'shop') })
  interpret(model, PLAN)
  expect(stored(model)).toContain('prefix = "shop"\nword = (sensitive)')
})

test('places hold no value, and outlast a partial plan and an edit', () => {
  const first = modelOf({ 'main.tf': MAIN })
  interpret(first, PLAN)
  const { places } = first.knownSecrets
  expect(places).toEqual({ types: { db: [['dsn']] }, blocks: { 'db.a': [['dsn']] } })
  const second = modelOf({ 'main.tf': MAIN.replaceAll('hunter', 'rotated') })
  second.inheritSecrets({ places, texts: [], open: [] })
  interpret(second, planOf([], false))
  expect(stored(second)).not.toContain('rotated')
  expect(second.knownSecrets.places).toEqual(places)
})

test('a plan that shows a place unmarked takes it away', () => {
  const model = modelOf({ 'main.tf': MAIN })
  interpret(model, PLAN)
  interpret(model, planOf([change('db.a', { name: 'shop-db', dsn: 'open' })]))
  expect(model.knownSecrets.places).toEqual({ types: { db: [] }, blocks: {} })
})

test('the arguments of a type that no plan has shown are not stored', () => {
  const model = modelOf({ 'main.tf': 'resource "db" "off" {\ncount = 0\ndsn = "hunter2"\n}' })
  interpret(model, planOf([]))
  expect(stored(model)).toBe('resource "db" "off" {\ncount = 0\ndsn = (sensitive)\n}')
})

test.each([
  ['after a masked value', 'main.tf', 'locals {\na = sensitive("x") # was hunter2\nb = "#kept" # kept\n}'],
  ['above a masked value', 'main.tf', 'locals {\n/* was\nhunter2 */\na = sensitive("x")\n\n// kept\n}'],
  ['that is code', 'main.tf', '# a = <<X\n# hunter2\n# X\n\nlocals {\nb = <<X\n# kept = "\nX\n}'],
  ['in a variable file', 'terraform.tfvars', '# hunter2\nkept = true'],
])('masks a comment %s', (_, name, text) => {
  const masked = stored(modelOf({ 'main.tf': '', [name]: text.replaceAll('\n', '\r\n') }))
  expect(masked).not.toContain('hunter2')
  expect(masked.match(/kept/g)).toEqual(text.match(/kept/g))
})

test('masks the value of a variable whose declaration is gone', () => {
  expect(stored(modelOf({ 'main.tf': '', 'terraform.tfvars': 'old = "hunter2"' }))).toContain('old = (sensitive)')
})

test.each(['a\\u003cb\\"c\\\\d', 'a<b\\"c\\\\d', 'a\\\\u003cb\\\\\\"c\\\\\\\\d'])('masks %s in an error', (form) => {
  const { secrets } = modelOf({ 'main.tf': 'locals {\na = sensitive("a<b\\"c\\\\d")\n}' })
  expect(secrets.mask(`got ${form}.`)).toBe('got (sensitive).')
})

test.each([
  ['a.yaml', 'yamldecode(file("${path.module}/a.yaml")).db.pw', 'x: &p hunter2\ndb:\n  pw: *p # hunter1\n  user: kept\npw: kept\n'],
  ['a.json', '[for u in jsondecode(file("a.json")) : u.pw]', '[{"pw": "hunter2", "user": "kept"}]'],
  ['a.csv', 'csvdecode(file("a.csv"))[*].pw', 'user,pw\r\nkept,"hunter2,\r\nhunter3"\r\nkept,hunter4'],
  ['env/prod.yml', 'yamldecode(file("env/${terraform.workspace}.yml"))["pw"]', 'pw: |\n  hunter2\nuser: kept'],
  ['a.tftpl', 'templatefile("a.tftpl", {})', 'pw=hunter2'],
])('masks the sensitive leaves of %s', (name, expression, text) => {
  const { secrets } = modelOf({ 'main.tf': `output "o" {\nsensitive = true\nvalue = ${expression}\n}` })
  const masked = (path: string) => secrets.maskSpan({ file: new SourceFile(path, text), start: 0, end: text.length })
  expect(masked(name)).not.toContain('hunter')
  expect(masked(name).match(/kept/g)).toEqual(text.match(/kept/g))
  expect(masked('other')).toBe(text)
})
