import { isAbsolutePath, joinPath, relativePath } from '../base/paths'
import { visit, visitAttributes, type Expression } from '../hcl/ast'
import { textOf } from '../hcl/source'
import { isOverride } from './module-files'
import type { Configuration, ModuleDefinition } from './types'

export const READS_FILE = /^(file(base64|md5|sha1|sha256|sha512|base64sha256|base64sha512|exists)?|templatefile)$/
const CALLS_READER = /file\w*\s*\(/

const readerArguments = new WeakMap<object, Expression[]>()

function pathArgumentsOf({ files, locals, resources, outputs, calls, providers }: ModuleDefinition): Expression[] {
  const found: Expression[] = []
  const collect = (expression: Expression): void =>
    visit(expression, (node) => {
      if (node.kind === 'call' && READS_FILE.test(node.name) && node.args[0]) found.push(node.args[0])
    })
  for (const file of files) {
    const known = readerArguments.get(file)
    if (known) found.push(...known)
    if (known || !CALLS_READER.test(file.text)) continue
    const count = found.length
    for (const local of locals.values()) if (local.span.file === file) collect(local.expression)
    for (const { body } of [...resources.values(), ...outputs.values(), ...calls.values(), ...providers.values()]) {
      visitAttributes(body, ({ expression }) => expression.file === file && collect(expression))
    }
    // An override hides some of another file's arguments, and can go while that file stays.
    if (!files.some(({ name }) => isOverride(name))) readerArguments.set(file, found.slice(count))
  }
  return found
}

function constantPath(expression: Expression, modulePath: string): string | undefined {
  if (expression.kind === 'literal') return String(expression.value)
  if (expression.kind === 'get') return { 'path.module': modulePath, 'path.root': '.', 'path.cwd': '.' }[textOf(expression)]
  const parts = expression.kind === 'template' ? expression.parts.map((part) => constantPath(part, modulePath)) : [undefined]
  return parts.includes(undefined) ? undefined : parts.join('')
}

/** The files that `file()`, `templatefile()` and their kin read from a constant, relative path. */
export function dataFilesOf({ root, modules }: Configuration): string[] {
  const rootDir = root.definition.dir
  const definitions = new Set(modules.flatMap(({ definition }) => definition ?? []))
  return [...definitions].flatMap((definition) =>
    pathArgumentsOf(definition).flatMap((argument) => {
      const path = constantPath(argument, relativePath(rootDir, definition.dir))
      return path === undefined || isAbsolutePath(path) || path.startsWith('~') ? [] : joinPath(rootDir, path)
    }),
  )
}
