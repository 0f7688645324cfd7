import { constants, generateKeyPairSync, publicEncrypt } from 'node:crypto'
import { execa } from 'execa'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseJson } from '../../../src/core/base/parse-json'
import type { Flavour } from '../../../src/core/base/version'
import { IMPURE_FUNCTIONS } from '../../../src/core/eval/calls'
import { evaluate } from '../../../src/core/eval/evaluate'
import { Evaluator } from '../../../src/core/eval/evaluator'
import { sourceWorld } from '../../../src/core/eval/source-world'
import { fromJson } from '../../../src/core/eval/value'
import { parseLoneExpression } from '../../../src/core/hcl/parse'
import { RootModel } from '../../../src/core/model/root-model'
import { diskSource } from '../../../src/main/files/disk'
import { shown } from '../../support/evaluation'
import { table } from '../../support/expression-table'
import { installedProgram, scratchFolder, type Files } from '../../support/terraform'

const FILES: Files = {
  'main.tf': `terraform {\nrequired_providers {\nterraform = { source = "terraform.io/builtin/terraform" }\n}\n}
    locals {
      plain = "$\${a}"
      loop = "%%{ for name in names ~} $\${upper(name)},%%{ endfor }"
      nested = "$\${templatestring(t, { a = 1 })}"
      prying = "$\${local.plain}"
    }`,
  'bom.txt': '\uFEFFa\r\n',
  'nfd.txt': 'e\u0301',
  'binary.zip': Uint8Array.from({ length: 256 }, (_, byte) => byte),
  'utf16.txt': Buffer.from('\uFEFFa', 'utf16le'),
  empty: '',
  'sub/a.txt': 'a',
}

const PROGRAMS = { terraform: await installedProgram('terraform'), tofu: await installedProgram('tofu') }
const SEED = 11

const literal = (json: unknown) => `jsondecode(base64decode("${Buffer.from(JSON.stringify(json)).toString('base64')}"))`

async function randomDocuments() {
  const word = fc.constantFrom(...'a|word|a longer phrase| |  |\n|\n\n|\t|\r\n|é|日本|😀|"|\\|${|%{|\u2028|\u00a0|\u0085|: |#|-'.split('|'))
  const tame = fc.constantFrom('a', 'some words', ' and', '\n', '\n  b')
  const text = fc.oneof(...[word, tame].flatMap((unit) => [3, 40].map((maxLength) => fc.string({ unit, maxLength, size: 'max' }))))
  const key = fc.oneof({ arbitrary: fc.constantFrom('a', 'name', 'é-1', 'a long key'), weight: 3 }, text)
  const nested = (depth: number): fc.Arbitrary<unknown> => {
    const leaf = fc.oneof(text, text, fc.constantFrom(null, true, -1, 2.5))
    return depth === 0
      ? leaf
      : fc.oneof(leaf, fc.array(nested(depth - 1), { maxLength: 3 }), fc.dictionary(key, nested(depth - 1), { maxKeys: 4 }))
  }
  return fc.sample(fc.noBias(nested(3)), { seed: SEED, numRuns: 200 })
}

/** Long enough to fill several blocks and to slide the window, with few repeats and with many. */
function textsToCompress() {
  let state = SEED
  const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit
  const letters = (count: number, kinds: number) => Array.from({ length: count }, () => String.fromCharCode(1 + below(kinds))).join('')
  const words = Array.from({ length: 300 }, () => letters(1 + below(below(20) ? 9 : 300), 127))
  const prose = (count: number) => Array.from({ length: count }, () => words[below(1 + below(300))]).join(' ')
  const period = letters(32700, 127)
  const sizes = [1, 3, 10, 30, 100, 300, 1000, 20_000]
  return [...sizes.flatMap((size) => [prose(size), letters(size * 3, 2), letters(size * 2, 700)]), period.repeat(4), 'a'.repeat(70_000)]
}

function ciphertexts() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 })
  const encrypted = publicEncrypt({ key: publicKey, padding: constants.RSA_PKCS1_PADDING }, Buffer.from('pässword')).toString('base64')
  const field = (bytes: Buffer) => Buffer.concat([Buffer.from(bytes.length.toString(16).padStart(8, '0'), 'hex'), bytes])
  const text = (words: string) => field(Buffer.from(words))
  const jwk = privateKey.export({ format: 'jwk' })
  const numbers = (...names: string[]) =>
    names.map((name) => field(Buffer.concat([Buffer.of(0), Buffer.from(String(jwk[name as 'n']), 'base64url')])))
  const secret = Buffer.concat([Buffer.alloc(8), text('ssh-rsa'), ...numbers('n', 'e', 'd', 'qi', 'p', 'q'), text('')])
  const keys = [field(Buffer.concat([text('ssh-rsa'), ...numbers('e', 'n')])), field(secret)]
  const ssh = Buffer.concat([Buffer.from('openssh-key-v1\0'), text('none'), text('none'), text(''), Buffer.of(0, 0, 0, 1), ...keys])
  const armoured = (label: string) => `-----BEGIN ${label}-----\n${ssh.toString('base64')}\n-----END ${label}-----\n`
  const pems = [
    ...(['pkcs1', 'pkcs8'] as const).map((type) => privateKey.export({ format: 'pem', type })),
    armoured('OPENSSH PRIVATE KEY'),
    'no key',
  ]
  return pems.flatMap((pem) => [encrypted, 'YQ=='].map((ciphertext) => `rsadecrypt("${ciphertext}", ${literal(pem)})`))
}

describe.each(['terraform', 'tofu'] as Flavour[])('%s', (flavour) => {
  const withProgram = test.runIf(PROGRAMS[flavour])
  const run = async (cwd: string, args: string[], input = '') =>
    (await execa(PROGRAMS[flavour]!, args, { cwd, input, env: { CHECKPOINT_DISABLE: '1' } })).stdout

  async function listed(): Promise<string[]> {
    const { function_signatures } = JSON.parse(await run(scratchFolder(), ['metadata', 'functions', '-json']))
    return Object.keys(function_signatures).map((name) => name.replace(/^core::/, ''))
  }

  function ours(files: Files, expressions: string[]) {
    const locals = expressions.map((each, index) => `e${index} = try([${each}\n], "fails")\n`)
    const dir = scratchFolder({ ...FILES, ...files, 'cases.tf': `locals {\n${locals.join('')}}\n` })
    const { configuration, source, inputs } = new RootModel(diskSource(dir), { root: '.', flavour })
    const evaluator = new Evaluator(configuration, source, sourceWorld(inputs, 'default'))
    const context = evaluator.contextOf(evaluator.root, 'local.asked', 'local')
    return {
      dir,
      values: expressions.map((_, index) => shown(evaluator.run(() => evaluate(parseLoneExpression(`local.e${index}`)!, context)))),
    }
  }

  async function disagreements(expressions: string[], files: Files = {}) {
    const { dir, values } = ours(files, expressions)
    await run(dir, ['init', '-input=false'])
    const input = `nonsensitive(sensitive(base64encode(jsonencode([${expressions.map((_, index) => `local.e${index}`).join()}]))))`
    const real = parseJson(Buffer.from(JSON.parse(await run(dir, ['console'], input)), 'base64').toString())
    return (shown(fromJson(real)) as unknown[]).flatMap((value, index) => {
      const [theirs, mine] = [value, values[index]].map((each) => JSON.stringify(each))
      return theirs === mine ? [] : `${expressions[index]} is ${theirs}, not ${mine}`
    })
  }

  const callsAny = (expression: string, names: string[]) => names.some((name) => new RegExp(`\\b${name}\\(`).test(expression))
  const OWN = { terraform: ['convert'], tofu: ['base64gunzip', 'cidrcontains', 'urldecode'] }
  const lacking = OWN[flavour === 'tofu' ? 'terraform' : 'tofu']

  withProgram('values and failures agree with its console', async () => {
    const expressions = [...table('functions.txt'), ...ciphertexts()].filter((each) => !callsAny(each, lacking))
    expect(await disagreements(expressions)).toEqual([])
  })

  withProgram('every function that it lists is compared with a console', async () => {
    const compared = [...table('known.txt'), ...table('functions.txt'), ...ciphertexts()].join()
    expect((await listed()).filter((name) => !IMPURE_FUNCTIONS.has(name) && !callsAny(compared, [name]))).toEqual([])
  })

  withProgram("the other product's functions are errors", async () => {
    expect((await listed()).filter((name) => lacking.includes(name))).toEqual([])
    const { values } = ours(
      {},
      table('functions.txt').filter((each) => callsAny(each, lacking)),
    )
    expect(new Set(values)).toEqual(new Set(['fails']))
  })

  withProgram('lays out YAML and HCL, and compresses, byte for byte', async () => {
    const encoded = (await randomDocuments()).flatMap((json) => [
      `yamlencode(${literal(json)})`,
      `provider::terraform::encode_expr([${literal(json)}])`,
    ])
    const files = Object.fromEntries(textsToCompress().map((text, index) => [`text${index}`, text]))
    const compressed = Object.keys(files).map((name) => `md5(base64gzip(file("${name}")))`)
    expect(await disagreements([...encoded, ...compressed], files)).toEqual([])
  })
})
