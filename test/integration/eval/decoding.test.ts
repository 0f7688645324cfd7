import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { evaluate } from '../../../src/core/eval/evaluate'
import { Evaluator } from '../../../src/core/eval/evaluator'
import { STATIC_WORLD } from '../../../src/core/eval/worlds'
import { parseLoneExpression } from '../../../src/core/hcl/parse'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { findBinary } from '../../../src/main/terraform/binary'
import { shown } from '../../support/evaluation'
import { scratchFolder } from '../../support/terraform'

/** Each expression that Terraform and Whyform do not encode alike, in a folder that `prepare` may add to. */
async function disagreements(expressions: string[], files: Record<string, string>, prepare?: (dir: string) => void) {
  const locals = expressions.map((each, index) => `e${index} = try(jsonencode(${each}), "fails")\n`)
  const cwd = scratchFolder({ ...files, 'main.tf': `locals {\n${locals.join('')}}\n` })
  prepare?.(cwd)
  const input = `base64encode(jsonencode([${expressions.map((_, index) => `local.e${index}`).join()}]))`
  const { stdout } = await execa((await findBinary(cwd, process.env)).path, ['console'], { cwd, input, env: { CHECKPOINT_DISABLE: '1' } })
  const real: string[] = JSON.parse(Buffer.from(JSON.parse(stdout), 'base64').toString())
  const { configuration, source } = new RootModel(diskSource(cwd), { root: '.', flavour: 'terraform' })
  const evaluator = new Evaluator(configuration, source, STATIC_WORLD)
  const context = evaluator.contextOf(evaluator.root, 'local.asked', 'local')
  return expressions.flatMap((expression, index) => {
    const mine = shown(evaluator.run(() => evaluate(parseLoneExpression(`local.e${index}`)!, context)))
    return mine === real[index] ? [] : { expression, real: real[index], mine }
  })
}

const decoding = (format: string, texts: string[]) =>
  texts.map((text) => `${format}decode(${JSON.stringify(text).replaceAll('%{', '%%{')})`)

const SCALARS =
  `y|N|yes|On|oFF|TRUE|tRUE|~|Null|nul|1|-0|+1|010|0o17|0x1F|-0x1F|0xFFFFFFFFFFFFFFFFF|0b1|1_000|1.|.5|-.5|1e3|1E+3|1e|1.10|1:30|1.2.3
  .nan|.|-x|123456789012345678901|0.1234567890123456789012|2001-1-2|2001-02-30|2001-12-14t21:59:43.10-05:00|2001-12-14 21:59:43|2001-12-14T1:2:3Z
  2001-12-14T21:59:43|2001-12-14T21:59:43+00:00|2001-12-14 21:59:43 -5|2001-12-14T24:00:00Z|"1"|'yes'|''|<<|=|!!str 1|!!str|!!int "1"|!!int 1_0|!!int x|!!int 0b11
  !!float 1|!!bool yes|!!bool x|!!bool 1|!!null x|!!null ""|!!binary aGk=|!!binary a|!!timestamp 2001-1-2|!!timestamp x|!x 1|! 1|!!map {}|!!seq {}|!!set {}|!!omap []
  "\\x41\\u00e9\\e\\_\\ "|'it''s'|e\u0301|a #b|a#b|http://x:1/|&a 1`.split(/\||\n +/)

// prettier-ignore
const YAML = [
  ...SCALARS.flatMap((scalar) => [`k: ${scalar}`, `${scalar}: v`]),
  '', '# only\n', '---\n', '---\na: 1\n...\n', 'a: 1\n---\nb: 2\n', 'a: 1\n---\n', '%YAML 1.1\n---\na: 1', '\uFEFFa: 1\r\nb:\r\n  - x\r\n', 'a: \u0001',
  'a: 1\na: [2]', '? a\n: 1\n? b', '[a, b: 1, {c, d: }, ]', '[a]: 1', '- - a\n  - b\n-\n- k: 1\n  l: 2', 'a: b: c', 'a: 1\n b: 2', 'a: *none', '-\ta',
  'a:\n  b: [\n  "x",\n\n  y\n  ]\n  c: {\r\nd: [\r\n1],\r\n}\ne: 1', 'a: "x"# c',
  'a: [\n  1,\n]', 'a:\n  b: [\n    1\n  ]', 'a: {"b":1}', 'a: one\n  two\n\n  three', 'a: "one\n  two\\\n  three"', 'a: 1\n- b', '__proto__: 1',
  ...['|', '|-', '|+', '>', '>-', '|2'].flatMap((style) => ['  x\n   y\n\n  z\n\n', '  x', '  12\n', '  yes\n', '  ~\n', '  x\r\n  y\r\n', ''].map((body) => `a: ${style}\n${body}`)),
  'a: &x {p: 1, q: 2}\nb:\n  <<: *x\n  q: 3', 'a: &x {p: 1}\nb:\n  p: 3\n  <<: *x', 'a: &x {p: 1}\nb: &y {<<: *x, q: 2}\nc: {<<: *y, <<: {r: 1}}', 'a: {"<<": {p: 1}}', '<<: 1', '<<:',
  'a: &x [*x]', 'a: &x 1\nb: &x 2\nc: *x', 'a: &x k\n*x : 1', '&x a: 1\nb: *x',
]

test('yamldecode agrees with terraform console', async () => {
  const types = [
    'yamldecode("[]") == []',
    'yamldecode("a: 1") == { a = 1 }',
    'tostring(yamldecode("-.inf"))',
    'yamldecode(1)',
    'yamldecode(null)',
  ]
  expect(await disagreements([...decoding('yaml', YAML), ...types], {})).toEqual([])
})

test('YAML with a slip of the hand is read as Terraform reads it, or is left to Terraform', async () => {
  const text =
    'base: &b\n  port: 80 # web\n  tags: [a, "b c"]\nall:\n  - name: \'x\'\n    <<: *b\n  - {k: v}\nrun: |\n  one\n  two\nend: no\n'
  const slip = fc.tuple(fc.nat(text.length), fc.nat(2), fc.constantFrom('', ...' \n:-#,"\'[]{}&*!|>?@%\\'.split('')))
  const slips = await fc.sample(fc.noBias(slip), { seed: 13, numRuns: 400 })
  const texts = slips.map(([at, cut, typed]) => text.slice(0, at) + typed + text.slice(at + cut))
  const found = await disagreements(decoding('yaml', texts), {})
  expect(found.filter(({ mine }) => mine !== '(opaque)')).toEqual([])
  expect(found.filter(({ real }) => real !== 'fails').length).toBeLessThan(texts.length / 20)
})

// prettier-ignore
const JSONS = ['', ' 1 ', '1 2', '01', '-0', '1e400', '[1.50, 1E2, 123456789012345678901]', '{"a": 1, "a": 2}', '{"a": 1, "a": "x"}', '{"a": "x", "a": null}', '{"a": [1], "a": [1, 2]}', '[1,]', '\uFEFF{}', '"\\ud800 \\ud83d\\ude00"', '{"e\\u0301": "e\\u0301"}', '"\t"', 'null', '{"": {"__proto__": []}}']
// prettier-ignore
const CSVS = ['', '\n', 'a', 'a,b\n', '\n\na,b\n\n1,2\n\n', '\uFEFFa,b\r\n1,2\r\n', '\uFEFF"a"\n1', 'a,a\n1,2', 'a,b\n1', 'a\n1,2', 'a,\n1,', 'a\n""\n \n', 'a,b\n"x,""y""","1\r\n2"', 'a\nx"y', 'a\n"x"y', 'a\n"x', 'a, b\n1, "2"', 'a\n# no']

test('jsondecode and csvdecode agree with terraform console', async () => {
  const pieces = fc.array(fc.constantFrom('x', 'x', ',', ',', '\n', '\r\n', '"', '"y"', ' '), { maxLength: 7 })
  const random = (await fc.sample(pieces, { seed: 13, numRuns: 200 })).map((each) => `a,b\n${each.join('')}`)
  const types = ['jsondecode("[]") == []', 'csvdecode("a") == []', 'csvdecode("a\\n1") == tolist([{ a = "1" }])']
  expect(await disagreements([...decoding('json', JSONS), ...decoding('csv', [...CSVS, ...random]), ...types], {})).toEqual([])
})

test('files are read and found as Terraform does', async () => {
  const names = [
    'a.txt',
    'B.txt',
    '.hidden.txt',
    'a b(1).txt',
    'x+y.md',
    '!n.md',
    'sub/c.txt',
    'sub/deep/d.yaml',
    'sub/.e/f.txt',
    'dir.txt/g',
  ]
  const files = {
    ...Object.fromEntries(names.map((name) => [`data/${name}`, 'x'])),
    'marked.yaml': '\uFEFFa: ${1}\r\n',
    'marked.json': '\uFEFF{}',
  }
  const patterns =
    '* *.txt ** **/* **/*.txt sub/** sub/**/* */* s**/*.txt **.txt ?.txt [ab].txt [^a].txt [!a].txt [A-Z]* *.{txt,md} {sub/*,a}.txt {a}.txt *(1).txt x+y.* !* ./a.txt ../data/a.txt sub/../*.md sub none/* sub//c.txt /a.txt link* linked/* [ {a,b'.split(
      ' ',
    )
  const expressions = [
    ...patterns.map((pattern) => `fileset("data", "${pattern}")`),
    'fileset("data/", "*.md")',
    'fileset("none", "*")',
    'fileset(path.module, "data/sub/*")',
    'fileset("data", "")',
    ...['marked.yaml', 'marked.json', 'latin.txt', 'wide.txt'].flatMap((name) => [`file("${name}")`, `templatefile("${name}", {})`]),
    'yamldecode(file("marked.yaml"))',
    'jsondecode(file("marked.json"))',
  ]
  const prepare = (dir: string) => {
    writeFileSync(path.join(dir, 'latin.txt'), 'caf\xE9', 'latin1')
    writeFileSync(path.join(dir, 'wide.txt'), '\uFEFFa', 'utf16le')
    mkdirSync(path.join(dir, 'elsewhere'))
    writeFileSync(path.join(dir, 'elsewhere', 'h.txt'), 'x')
    symlinkSync(path.join(dir, 'elsewhere'), path.join(dir, 'data', 'linked'), 'junction')
  }
  expect(await disagreements(expressions, files, prepare)).toEqual([])
})
