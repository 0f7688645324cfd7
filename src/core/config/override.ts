import { blockTypeOf, type Block, type Body } from '../hcl/ast'

/** An argument replaces its namesake, and a nested block replaces all of its type. `lifecycle` merges argument by argument. */
export function mergeBodies(base: Body, override: Body): Body {
  const replaced = new Set([...override.attributes.map(({ name }) => name), ...override.blocks.map(blockTypeOf)])
  const baseLifecycle = base.blocks.find(({ type }) => type === 'lifecycle')
  const mergeLifecycle = (block: Block): Block => {
    // Terraform silently ignores replace_triggered_by in an override.
    const attributes = block.body.attributes.filter(({ name }) => name !== 'replace_triggered_by')
    return {
      ...(baseLifecycle ?? block),
      body: mergeBodies(baseLifecycle?.body ?? { attributes: [], blocks: [] }, { attributes, blocks: [] }),
    }
  }
  return {
    attributes: [...base.attributes.filter(({ name }) => !replaced.has(name)), ...override.attributes],
    blocks: [
      ...base.blocks.filter((block) => !replaced.has(blockTypeOf(block))),
      ...override.blocks.map((block) => (block.type === 'lifecycle' ? mergeLifecycle(block) : block)),
    ],
  }
}
