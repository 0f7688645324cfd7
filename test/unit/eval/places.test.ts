import { expect, test } from 'vitest'
import { holdsSecret } from '../../../src/core/eval/marks'
import { hopsIn, sourcesOf } from '../../../src/core/eval/sources'
import { shapeOf, traceOf } from '../../../src/core/eval/value'
import { textOf, type Span } from '../../../src/core/hcl/source'
import { evaluatorFor } from '../../support/evaluation'
import { modelOf } from '../../support/model'

const FILES = {
  'main.tf': `locals {
  text = file("s.yaml")
  yaml = yamldecode(local.text)
  port = 8080
  made = yamldecode(templatefile("t.yaml", { port = local.port, names = ["p", "q"] }))
}`,
  's.yaml': 'base: &base\n  port: 80\n  zones: a,b\nweb:\n  <<: *base\n  name: "www"\n',
  't.yaml': 'env: prod\nport: ${port}\nraw: $${x} y\nhosts:\n%{ for name in names ~}\n  - ${name}.net\n%{ endfor ~}\nlast: 1\n',
  'a.json': '{\n  "a": [1, {"b": null}]\n}',
  'marked.yaml': '\uFEFFa: e\u0301e\u0301\r\nb: 2\r\n',
  'r.csv': 'name,note\r\nx,"two\r\nlines"\r\ny,"a ""b"""\r\n',
  'h.txt': '  one 10.0.0.1\r\n  two 10.0.0.2\r\n',
}
const ask = evaluatorFor(FILES)

const placeOf = (span: Span) => `${span.file.name}:${span.file.lineAt(span.start)} ${textOf(span)}`

test.each([
  ['local.yaml.web.name', ['s.yaml:6 "www"']],
  ['local.yaml.web.port', ['s.yaml:2 80']],
  ['keys(local.yaml)[1]', ['s.yaml:4 web']],
  ['split(",", local.yaml.web.zones)[1]', ['s.yaml:3 b']],
  ['jsondecode(file("a.json")).a[1].b', ['a.json:2 null']],
  ['yamldecode(file("marked.yaml")).b', ['marked.yaml:2 2']],
  ['csvdecode(file("r.csv"))[1].note', ['r.csv:4 "a ""b"""']],
  ['keys(csvdecode(file("r.csv"))[1])[1]', ['r.csv:1 note']],
  ['split(" ", trimspace(split("\\n", chomp(file("h.txt")))[1]))[1]', ['h.txt:2 10.0.0.2']],
  ['split("\\n", replace(file("h.txt"), "\\r\\n", "\\n"))[1]', ['h.txt:2   two 10.0.0.2']],
  ['regex("two (\\\\S+)", file("h.txt"))[0]', ['h.txt:2 10.0.0.2']],
  ['regexall("(?P<host>[a-z]+) ", file("h.txt"))[1].host', ['h.txt:2 two']],
  ['substr(trimprefix(file("h.txt"), "  "), 4, 2)', ['h.txt:1 10']],
  ['local.made.env', ['t.yaml:1 prod']],
  ['local.made.port', ['main.tf:4 8080']],
  ['local.made.raw', ['t.yaml:3 $${x} y']],
  ['local.made.hosts[1]', ['main.tf:5 "q"', 't.yaml:6 .net']],
  ['local.made.last', ['t.yaml:8 1']],
])('%s begins at %j', (expression, places) => {
  const found = sourcesOf(traceOf(ask(expression)), false).map(({ source }) => ('span' in source ? placeOf(source.span) : source.kind))
  expect(found.sort()).toEqual(places)
})

test('a merged value passes its alias, the references to its text, and the decoding call', () => {
  const [found] = sourcesOf(traceOf(ask('local.yaml.web.port')), false)
  expect(found?.source).toMatchObject({ kind: 'literal', value: 80, owner: { address: 'local.text' } })
  const hops = hopsIn(found?.hops).map(({ span }) => textOf(span))
  expect(hops).toEqual(['*base', 'local.text', 'yamldecode(local.text)', expect.stringContaining('local.yaml')])
})

test('which entries a map has comes from all of it, and from what it merges', () => {
  const found = sourcesOf(shapeOf(ask('local.yaml.web')), false).map(({ source }) => 'span' in source && textOf(source.span))
  expect(found).toEqual(['<<: *base\n  name: "www"', 'port: 80\n  zones: a,b'])
})

test('which elements a template makes depends on its loop, and not on the values that it fills in', () => {
  const found = (path: string) => sourcesOf(shapeOf(ask(path)), true).map(({ source }) => 'span' in source && textOf(source.span))
  expect(found('local.made.hosts')).toContain('["p", "q"]')
  expect(found('local.made')).not.toContain('8080')
})

test.each([
  ['yamldecode(sensitive(local.text)).web.port', true],
  ['yamldecode(nonsensitive(sensitive(local.text))).web.port', true],
  ['keys(csvdecode(sensitive(file("r.csv")))[0])[0]', true],
  ['split("\\n", sensitive(file("h.txt")))[0]', true],
  ['split(sensitive("\\n"), file("h.txt"))[0]', true],
  ['yamldecode(templatefile("t.yaml", { port = sensitive(1), names = [] })).env', true],
  ['local.yaml.web.port', false],
])('%s holds a secret: %s', (expression, isSecret) => {
  expect(holdsSecret(ask(expression))).toBe(isSecret)
})

test('a piece of a text that is known to be secret is hidden, and its neighbours are not', () => {
  const model = modelOf(FILES)
  model.secrets.addText('two 10.0.0.2')
  const hides = (line: number) => model.hides(ask(`split(" ", split("\\n", file("h.txt"))[${line}])[2]`))
  expect([hides(0), hides(1)]).toEqual([false, true])
})
