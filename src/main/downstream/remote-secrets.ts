import type { RootModel } from '../../core/model/root-model'
import { isDeclaredSensitive } from '../../core/secrets/flow'
import { isRemoteState } from '../../core/secrets/remote'

/** Tells the model which outputs are sensitive in the roots that it may read. A root with no remote state looks at nothing. */
export async function learnRemoteSecrets(folder: string, model: RootModel): Promise<void> {
  const reads = model.configuration.modules.some(({ definition }) => [...(definition?.resources.values() ?? [])].some(isRemoteState))
  if (!reads) return
  const { surveyAround } = await import('./remote-causes')
  const survey = await surveyAround(folder, model.options)
  if (!survey.mayMention('sensitive')) return model.expectSecrets([])
  const { here, models } = survey
  const sensitiveIn = (root: string): string[] =>
    [...(models.get(root)?.configuration.root.definition.outputs.values() ?? [])].flatMap(({ name, body }) =>
      isDeclaredSensitive(body) ? name : [],
    )
  // Where no root has a sensitive output, it does not matter which one is read.
  const links = [...models.keys()].some((root) => sensitiveIn(root).length > 0) ? survey.links : []
  model.expectSecrets(
    links.flatMap(({ reader, address, root, candidates }) =>
      reader === here ? { address, names: (root === null ? candidates : [root]).flatMap(sensitiveIn) } : [],
    ),
  )
}
