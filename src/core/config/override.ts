import type { Block, Body } from '../hcl/ast'

const typeOf = (block: Block): string | undefined => (block.type === 'dynamic' ? block.labels[0] : block.type)

/** An argument replaces its namesake, and a nested block replaces all of its type. `lifecycle` merges argument by argument. */
export function mergeBodies(base: Body, override: Body): Body {
  const replaced = new Set([...override.attributes.map(({ name }) => name), ...override.blocks.map(typeOf)])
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
      ...base.blocks.filter((block) => !replaced.has(typeOf(block))),
      ...override.blocks.map((block) => (block.type === 'lifecycle' ? mergeLifecycle(block) : block)),
    ],
  }
}
