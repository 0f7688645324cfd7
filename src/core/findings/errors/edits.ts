import type { SourceEdit } from '../../edits/compare'
import { Evaluator } from '../../eval/evaluator'
import { withInstances } from '../../eval/instances-world'
import { sourceWorld } from '../../eval/source-world'
import { withWrittenArguments } from '../../eval/written-world'
import { citedPart, wordsOf } from '../../explain/edit-words'
import { Facts } from '../../explain/facts'
import { Pasts } from '../../explain/pasts'
import { Reach } from '../../explain/reach'
import { finishStep } from '../../explain/use-steps'
import { upstreamOf } from '../../graph/walk'
import { rangeOf } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import type { Plan } from '../../plan/types'
import type { Finding } from '../../results/finding'
import type { RunContext } from '../rule'

const MAX_VERSIONS = 40
const MAX_TRIALS = 40

/** Evaluates a version of the source over the partial plan, or by itself where Terraform wrote none. */
export function evaluatorFor({ model, explainer }: RunContext, version: RootModel): Evaluator {
  const planned = explainer && (version === model ? explainer.facts.after : explainer.facts.evaluatorOf(version, 'after'))
  const world = planned?.world ?? sourceWorld(version.inputs, model.options.workspace)
  return new Evaluator(version.configuration, version.source, withInstances(world))
}

function emptyPlan({ options }: RootModel): Plan {
  return {
    flavour: options.flavour,
    terraformVersion: '',
    errored: true,
    complete: false,
    changes: [],
    drift: [],
    priorState: new Map(),
    outputs: new Map(),
    variables: new Map(),
    sensitiveVariables: [],
    blocks: new Map(),
  }
}

/**
 * Finds the latest version in which `block` did not fail, and puts first the edits since then that make it fail.
 * `planned` are the resources whose attributes have a part in the failure. Every version sees what the provider computes for them today, so no trial can judge an edit to that.
 */
export function withEdits(
  finding: Finding,
  context: RunContext,
  evaluator: Evaluator,
  block: string,
  failsIn: (version: RootModel, evaluator: Evaluator) => boolean,
  planned: string[] = [],
): Finding {
  const { model, explainer, history } = context
  if (!history) return finding
  const facts = new Facts(model, explainer?.facts.plan ?? emptyPlan(model), history)
  // Only the data files that are known to be read are compared.
  for (const path of evaluator.files.named) facts.after.files.named.add(path)
  const [pasts, reach] = [new Pasts(facts, history), new Reach(model)]
  const fails = (version: RootModel): boolean => {
    const world = withWrittenArguments(evaluatorFor(context, version).world, evaluator, planned)
    return failsIn(version, new Evaluator(version.configuration, version.source, world))
  }
  const node = model.graph.byAddress.get(block)
  // An edit's reach ends at a resource, but the instances that it gives that resource can fail a block beyond it.
  const ends = node ? [node, ...[...upstreamOf([node])].filter(({ kind }) => kind === 'resource')] : []
  const mayMatter = (edit: SourceEdit): boolean => !node || ends.some(({ address }) => reach.touches(edit, address))

  let edits: SourceEdit[] = []
  let tried = 0
  for (const past of pasts.all()) {
    if (tried++ === MAX_VERSIONS) break
    const candidates = past.edits().filter(mayMatter)
    if (candidates.length === 0) continue
    if (fails(past.model())) {
      if (planned.some((resource) => candidates.some((edit) => reach.touches(edit, resource)))) break
      continue
    }
    const few = candidates.slice(0, MAX_TRIALS)
    // Taking away a new declaration hides a failure by leaving its users with nothing, so an edit that is enough alone goes first.
    const enough = few.filter((edit) => fails(edit.applied()))
    edits = enough.length > 0 ? enough : few.filter((edit) => !fails(edit.undone()))
    if (edits.length > 0) break
  }
  if (edits.length === 0) return finding

  const told = edits.map((edit) => {
    const { title, oldLines } = wordsOf(model, edit)
    const [commit, place] = [pasts.commitOf(edit), edit.span ?? edit.gap]
    const subject = commit && model.secrets.mask(commit.subject)
    const step = finishStep(model, {
      address: block,
      summary: title,
      spans: place ? [citedPart(place)] : [],
      removed: !edit.span && edit.gap ? oldLines[0]?.trim() : undefined,
      note: `This edit brought the error${commit ? `, in ${commit.hash.slice(0, 7)} "${subject}"` : ''}.`,
    })
    const ranges = { range: edit.span && rangeOf(edit.span), oldRange: edit.oldSpan && rangeOf(edit.oldSpan) }
    return { step, edit: { title, ...ranges, commit: commit && { ...commit, subject: subject ?? '' } } }
  })
  return { ...finding, edits: told.map(({ edit }) => edit), steps: [...told.map(({ step }) => step), ...finding.steps] }
}
