import { globSync, readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { grammar } from './grammar'

const words = (text: string) => text.split(' ')

const syntax = grammar(
  {
    gap: ['', ' ', ' ', ' ', '\t', '/* c */'],
    soft: ['', '', ' ', '\n', '\r\n', ' # c\n'],
    end: ['\n', '\n', '\n\n', '\r\n', ' # c\n', ' // c\n'],
    name: words('a b a-b _c é for if in null count for_each source default type value depends_on provider providers alias from to'),
    label: ['a', 'b', '"a"', '"b"', '"é\\n"', '""'],
    operator: words('+ - * / % == != < <= > >= && ||'),
    nested: words('lifecycle content validation precondition connection required_providers dynamic provisioner'),
    text: ['', 'a', ' ', 'é😀', '$', '%', '$${', '%%{', '\\n', '\\"', '\\u00e9', '\\U0001F600', '}', '~', '#'],
    expression: [
      ...words('0 12 1.5 1e3 true null "" "a" "./child" [] {} string ‹name› var.a local.a local.b a.a a.b data.a.b module.a module.a.b'),
      ...words('each.key count.index self.a path.module timestamp()'),
    ],
    body: ['', '‹name› = ‹expression›‹end›'],
    file: ['', 'locals { a = ‹expression› }‹end›'],
  },
  {
    text: [
      '‹text›‹text›',
      '${‹soft›‹expression›‹soft›}',
      '${~‹expression›~}',
      '%{if ‹expression›}‹text›%{else}‹text›%{endif}',
      '%{~ for ‹name› in ‹expression› ~}‹text›%{ endfor }',
    ],
    expression: [
      '"‹text›‹text›"',
      '(<<EOT\n‹text›\nEOT\n)',
      '[<<-EOT\n  ‹text›\n ‹text›\n  EOT\n]',
      '(‹soft›‹expression›‹soft›)',
      '‹expression›‹gap›‹operator›‹gap›‹expression›',
      '‹expression› ? ‹expression› : ‹expression›',
      ...words('!‹expression› -‹expression› ‹expression›.‹name› ‹expression›.0 ‹expression›.* ‹expression›[‹soft›*‹soft›]'),
      '‹expression›[‹expression›]',
      '[‹soft›‹expression›,‹soft›‹expression›‹soft›]',
      '{‹soft›‹name› = ‹expression›‹end›‹expression› : ‹expression›,‹soft›}',
      '[‹soft›for ‹name› in ‹expression› :‹soft›‹expression› if ‹expression›]',
      '{‹soft›for a, b in ‹expression› : ‹expression› => ‹expression›...‹soft›}',
      ...words('try(‹expression›,‹soft›‹expression›) merge(‹expression›...) provider::a::‹name›(‹expression›,) toset(‹expression›)'),
    ],
    body: [
      '‹name›‹gap›=‹gap›‹expression›‹end›‹body›',
      '‹name› = ‹expression›‹end›‹body›',
      '‹nested› {‹end›‹body›}‹end›‹body›',
      '‹nested› ‹label› { ‹name› = ‹expression› }‹end›',
    ],
    file: [
      ...words('resource data ephemeral').map((type) => `${type} ‹label› ‹label› {‹end›‹body›}‹end›‹file›`),
      ...words('variable output provider check').map((type) => `${type} ‹label› {‹end›‹body›}‹end›‹file›`),
      ...words('locals terraform moved import removed').map((type) => `${type} {‹end›‹body›}‹end›‹file›`),
      'module ‹label› {\nsource = "./child"\n‹body›}\n‹file›',
    ],
  },
)

const token = fc.constantFrom(
  ...Array.from('{}[]()"\'\\$%~.,:=?*/#<>!-+&|;`e01 \t\r\n\0\ufeff\u00a0\u0085é😀'),
  ...words('${ %{ ~} $${ ... :: => /* */ // <<EOT\n <<-EOT\n \nEOT\n for in if else endif endfor \\u \\ud800 .0 .* [*] a null'),
)

function mutated(texts: fc.Arbitrary<string>) {
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 0, 1, 1, 2, 20), fc.oneof(token, token, fc.constant('')))
  return fc.tuple(texts, fc.array(edit, { minLength: 1, maxLength: 2 })).map(([text, edits]) => {
    const characters = Array.from(text)
    for (const [at, length, inserted] of edits) characters.splice(at % (characters.length + 1), length, inserted)
    return characters.join('')
  })
}

const root = new URL('../../../', import.meta.url)
const fixtures = globSync(['test/fixtures/**/*.tf', 'resources/examples/**/*.tf'], { cwd: root })
  .toSorted()
  .map((name) => readFileSync(new URL(name, root), 'utf8'))

const soup = fc.array(token, { maxLength: 6 }).map((tokens) => tokens.join(''))
const argument = syntax('expression', 2).map((expression) => `a = ${expression}\n`)

/** Native syntax: valid, nearly valid, and noise. */
export const nativeText = fc.oneof(
  fc.string({ unit: 'binary' }),
  soup,
  soup.map((text) => `a = ${text}\n`),
  argument,
  mutated(argument),
  syntax('file', 5),
  mutated(syntax('file', 3)),
  mutated(fc.constantFrom(...fixtures)),
)

const key = fc.constantFrom(
  ...words('a b // __proto__ ${a.b} dynamic content lifecycle for_each count source type default depends_on provider providers from to'),
)
const expression = syntax('expression', 2)
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(fc.constantFrom(null, true, 1, './child'), soup, expression, mutated(expression.map((text) => `\${${text}}`))),
    fc.array(tie('value'), { maxLength: 2 }),
    { weight: 4, arbitrary: fc.dictionary(key, tie('value'), { maxKeys: 3 }) },
  ),
}))
const blockType = fc.constantFrom(...words('resource data module variable output provider locals terraform moved import removed check'))
const document = fc.dictionary(blockType, value, { maxKeys: 3 }).map((json) => JSON.stringify(json))

export const jsonText = fc.oneof(soup, document, document, mutated(document))
