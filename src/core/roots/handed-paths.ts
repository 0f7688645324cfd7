import { asString } from '../eval/convert'
import { evaluate } from '../eval/evaluate'
import { Evaluator } from '../eval/evaluator'
import { withRepetition } from '../eval/expansion'
import { sourceWorld } from '../eval/source-world'
import { attributeOf } from '../hcl/ast'
import type { RootModel } from '../model/root-model'
import { keysIn, scopesOf } from './instances'

/** The arguments with which a provider is told to read a file or a folder, by type. */
export const PATH_ARGUMENTS = new Map([
  ['archive_file', ['source_dir', 'source_file']],
  ['local_file', ['filename', 'source']],
  ['local_sensitive_file', ['filename', 'source']],
  ['helm_release', ['chart']],
  ['aws_lambda_function', ['filename']],
  ['aws_s3_object', ['source']],
  ['azurerm_storage_blob', ['source']],
  ['google_storage_bucket_object', ['source']],
])

/** The files and folders that a root hands to its providers by name. */
export function handedPaths({ configuration, source, inputs, options }: RootModel): string[] {
  const types = configuration.modules.flatMap(({ definition }) => Array.from(definition?.resources.values() ?? [], ({ type }) => type))
  if (!types.some((type) => PATH_ARGUMENTS.has(type))) return []
  const evaluator = new Evaluator(configuration, source, sourceWorld(inputs, options.workspace))
  const paths: string[] = []
  for (const scope of scopesOf(evaluator)) {
    for (const resource of scope.module.definition?.resources.values() ?? []) {
      const { type, body, key, kind } = resource
      const context = evaluator.contextOf(scope, key, kind)
      for (const { expression } of (PATH_ARGUMENTS.get(type) ?? []).flatMap((name) => attributeOf(body, name) ?? [])) {
        for (const instance of keysIn(evaluator, scope, resource)) {
          const written = asString(evaluator.run(() => evaluate(expression, withRepetition(context, body, instance))))
          const path = written && evaluator.files.resolve(written)
          if (path) paths.push(path)
        }
      }
    }
  }
  return paths
}
