import { targetOf } from '../config/target'
import { expansionAttributeOf } from '../eval/expansion'
import { selfNamingReferences } from '../findings/cycles/self-reference'
import { rangeOf } from '../hcl/source'
import type { Traversal } from '../hcl/traversal'
import { isEditable, replace, type TextEdit } from './edits'
import type { FixContext, Proposal } from './proposal'

const OWN_INSTANCE = /^\s*\[\s*(count\.index|each\.key)\s*\]/

/** With `count` or `for_each`, only a reference by the instance's own key means itself. */
function rewrite(traversal: Traversal, isRepeated: boolean): TextEdit | undefined {
  const { file, start } = traversal
  const named = targetOf(traversal)?.end ?? traversal.end
  const key = isRepeated ? OWN_INSTANCE.exec(file.text.slice(named, traversal.end))?.[0] : ''
  return key === undefined ? undefined : replace({ file, start, end: named + key.length }, 'self')
}

export function selfFixes({ model }: FixContext): Proposal[] {
  return model.graph.nodes.flatMap(({ kind, declaration, module, address }): Proposal[] => {
    if (kind !== 'resource' || declaration?.kind !== 'resource' || module.installed) return []
    const isRepeated = expansionAttributeOf(declaration.body) !== undefined
    const references = selfNamingReferences(declaration).filter(isEditable)
    const edits = references.flatMap((traversal) => rewrite(traversal, isRepeated) ?? [])
    const [first] = references.toSorted((a, b) => a.start - b.start)
    if (!first || edits.length === 0) return []
    const summary = `Write self where ${address} names itself`
    const prepare = (): ReturnType<Proposal['prepare']> => ({ edits, changesBehaviour: false, caveats: [] })
    return [
      { id: `self-reference ${address}`, rule: 'self-reference', summary, subject: address, range: rangeOf(first), targets: [], prepare },
    ]
  })
}
