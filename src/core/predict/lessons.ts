import { cached, once } from '../base/collections'
import { childOf, type Path } from '../base/json'
import { lockedVersions } from '../config/lock-file'
import { providerOf } from '../config/providers'
import { argumentNamesOf } from '../eval/body'
import { MERGED_WITH_DEFAULTS } from '../eval/inherited'
import { differencesIn, keysIn, wholeOf } from '../explain/differences'
import type { GraphNode } from '../graph/types'
import type { RootModel } from '../model/root-model'
import type { Plan } from '../plan/types'
import { mergedLessons, type Lesson, type Lessons } from '../results/lessons'

/** `undefined` where no plan has shown which, or plans have shown both. */
export type Effect = 'replaces' | 'updates' | undefined

const blankLesson = (): Lesson => ({ replaces: [], updates: [], unknownWhenNew: [], unknownWhenUpdated: [] })

/** Terraform's own resource, whose rules need no learning. */
export const BUILT_IN = 'terraform_data'
const BUILT_IN_LESSON: Lesson = { replaces: ['triggers_replace'], updates: ['input'], unknownWhenNew: ['id'], unknownWhenUpdated: [] }

const SWITCH = '_replace_on_change'

/** The names in a path that belong to the schema. A key that follows a name is a map's, and so the user's data. */
function namesIn(path: Path): string {
  const end = path.findIndex((key, at) => at > 0 && typeof key === 'string' && typeof path[at - 1] === 'string')
  return path
    .slice(0, end < 0 ? undefined : end)
    .filter((key) => typeof key === 'string')
    .join('.')
}

/** `attributes` are the object's own. One such as `user_data_replace_on_change` makes the effect differ between objects of a type. */
export function effectOf({ replaces, updates }: Lesson, path: Path, attributes: string[] = []): Effect {
  const names = namesIn(path)
  if (attributes.some((name) => name.endsWith(SWITCH) && names.startsWith(name.slice(0, -SWITCH.length)))) return undefined
  const isWithin = (outer: string): boolean => names === outer || names.startsWith(`${outer}.`)
  const [forces, isInPlace] = [
    replaces.some(isWithin),
    updates.includes(names) || (updates === BUILT_IN_LESSON.updates && isWithin('input')),
  ]
  return forces === isInPlace ? undefined : forces ? 'replaces' : 'updates'
}

/** Names what a lesson holds for: a block's type, in the version of its provider that the root has locked. */
export function lessonKeys(model: RootModel): (node: GraphNode) => string | undefined {
  const versions = once(() => lockedVersions(model.source, model.options.root))
  return ({ declaration, module }) => {
    if (declaration?.kind !== 'resource' || declaration.type === BUILT_IN) return undefined
    const source = /\["(.*)"\]/.exec(providerOf(model.configuration, module, declaration).address)?.[1] ?? ''
    // The two registries serve the same providers.
    const name = source.split('/').slice(-2).join('/')
    const version = [...versions()].find(([locked]) => locked.endsWith(`/${name}`))?.[1]
    return `${name} ${version ?? UNLOCKED} ${declaration.type}`
  }
}

const UNLOCKED = 'unlocked'

/** Those that may be stored: a lesson for a provider of no known version holds only for its own plan. */
export function lastingLessons(lessons: Lessons): Lessons {
  return Object.fromEntries(Object.entries(lessons).filter(([key]) => key.split(' ')[1] !== UNLOCKED))
}

export function lessonFor(lessons: Lessons, key: string | undefined): Lesson {
  return key === undefined ? BUILT_IN_LESSON : (lessons[key] ?? blankLesson())
}

/** What one real plan of these files shows. */
export function lessonsOf(model: RootModel, plan: Plan): Lessons {
  const keyOf = lessonKeys(model)
  const keys = new Map<GraphNode, string | undefined>()
  const lessons: Lessons = {}
  for (const change of plan.changes) {
    const { action, block, afterUnknown, replacePaths } = change
    const node = action === 'create' || action === 'update' || action === 'replace' ? model.graph.byAddress.get(block) : undefined
    const key = node && cached(keys, node, () => keyOf(node))
    if (!key || node.declaration?.kind !== 'resource') continue
    const lesson = (lessons[key] ??= blankLesson())
    const set = new Set(argumentNamesOf(node.declaration.body))
    const whole = wholeOf(change, undefined)
    const unknown = keysIn(whole).filter(
      (name) => childOf(afterUnknown, name) === true && !set.has(name) && !MERGED_WITH_DEFAULTS.has(name),
    )
    lesson[action === 'update' ? 'unknownWhenUpdated' : 'unknownWhenNew'].push(...unknown)
    lesson.replaces.push(...replacePaths.map(namesIn))
    if (action === 'update') lesson.updates.push(...differencesIn(whole, false).map(({ path }) => namesIn(path)))
  }
  return mergedLessons(lessons)
}
