import { UserError } from '../../base/errors'
import { joinPath } from '../../base/paths'
import { listOf } from '../../base/words'
import { beginningsOf } from '../../config/address'
import type { ModuleDefinition, ModuleNode } from '../../config/types'
import { usesIn, type Use } from '../../config/uses'
import { applyEdits, replace, type TextEdit } from '../../fix/edits'
import { movedLines } from '../../fix/moved-blocks'
import { attributeOf, type Block } from '../../hcl/ast'
import { isIdentifier } from '../../hcl/scanner'
import { encloses, SourceFile, textOf, type Span } from '../../hcl/source'
import type { RootModel } from '../../model/root-model'
import type { Refactoring } from '../../results/refactoring'
import type { ValueScope } from '../../values/scope'
import { finishedEdits } from '../finish'
import { importTargets } from '../import-targets'
import { newFiles, outputBlock, variableBlock } from './files'
import { requireCrossable, requireMovable } from './obstacles'
import { pathEdits } from './paths'
import { Ports } from './ports'
import { descendantsOf, providerLines } from './providers'
import { declarationsIn, isMovable, keyOf, stretchesOf, type Movable } from './selection'

export function folderFor({ dir }: ModuleDefinition, name: string): string {
  return joinPath(dir, 'modules', name)
}

/** Why a new module cannot have this name. */
export function nameFault({ source }: RootModel, definition: ModuleDefinition, name: string): UserError | undefined {
  if (!isIdentifier(name))
    return new UserError(
      `“${name}” cannot name a module.`,
      'Start with a letter or an underscore, and use letters, digits, underscores and dashes.',
    )
  if (definition.calls.has(name)) return new UserError(`module.${name} is already declared.`, 'Choose another name.')
  const formerly = [...definition.moved, ...definition.removed].flatMap(({ body }) => attributeOf(body, 'from') ?? [])
  if (formerly.some(({ expression }) => beginningsOf(textOf(expression)).includes(`module.${name}`)))
    return new UserError(`A moved or removed block still names a former module.${name}.`, 'Choose another name.')
  const dir = folderFor(definition, name)
  return source.list(dir)?.length ? new UserError(`${dir} already holds files.`, 'Choose another name.') : undefined
}

function editedText(stretch: Span, edits: TextEdit[]): string {
  const file = new SourceFile(stretch.file.name, textOf(stretch))
  const own = edits.filter(({ span }) => encloses(stretch, span))
  const shifted = own.map(({ span, text }) => replace({ file, start: span.start - stretch.start, end: span.end - stretch.start }, text))
  return applyEdits(shifted)[0]?.after ?? file.text
}

/** The stretch with the blank lines before it. */
function withLead({ file, start, end }: Span): Span {
  return { file, start: file.text.slice(0, start).trimEnd().length, end }
}

function caveatsOf(moving: Movable[], left: Block[], inward: Use[], module: ModuleNode): string[] {
  const readers = inward.flatMap(({ holder, target }) => (holder?.kind === 'data' && target.kind === 'resource' ? holder.key : []))
  const called = moving.flatMap(({ kind, name }) => (kind === 'module' ? descendantsOf(module.children.get(name)) : []))
  const downloaded = called.filter(({ installed, parent }) => installed && !parent?.installed).map(({ address }) => address)
  const caveats = [
    downloaded.length > 0 &&
      `Init will download ${listOf(downloaded, 3)} again, to another folder. The trial uses today’s copy, so it cannot show the effect of a newer version or of another path.module.`,
    left.length > 0 &&
      `Only resources, data sources, module calls and locals move. The selected ${listOf([...new Set(left.map(({ type }) => type))])} blocks stay.`,
    readers.length > 0 &&
      `${listOf([...new Set(readers)], 3)} will read a resource through a variable, and so wait for its changes only while the value is unknown.`,
    `Every other checkout${module.parent ? ', and every other root that calls this module,' : ''} needs terraform init to find the new module.`,
  ]
  return caveats.filter((caveat) => caveat !== false)
}

/** Moves blocks of one file into a new local module, which is called in their place. `modules` are the calls of the one that they leave. */
export function moveIntoModule(
  values: ValueScope,
  modules: [ModuleNode, ...ModuleNode[]],
  definition: ModuleDefinition,
  selected: Block[],
  name: string,
): Refactoring {
  const { model } = values
  const [module] = modules
  const fault = nameFault(model, definition, name)
  if (fault) throw fault
  const blocks = selected.filter(isMovable)
  const moving = declarationsIn(definition, blocks)
  for (const declaration of moving) requireMovable(model, module, declaration)

  const keys = new Set(moving.map(keyOf))
  const isInside = ({ traversal }: Use): boolean => blocks.some((block) => encloses(block, traversal))
  const crossing = usesIn(definition).filter((use) => isInside(use) !== keys.has(use.target.key))
  for (const use of crossing) requireCrossable(module, use, isInside(use))
  // The caller's variables choose their names first.
  const inward = crossing.filter(isInside).toSorted((a, b) => Number(b.target.kind === 'variable') - Number(a.target.kind === 'variable'))
  const dir = folderFor(definition, name)
  const [inputs, outputs] = [new Ports(values, modules, 'var.'), new Ports(values, modules, `module.${name}.`)]
  const inner = [
    ...inward.map((use) => inputs.reroute(use)),
    ...moving.flatMap((declaration) => pathEdits(module, declaration, dir, inputs)),
  ]
  const outer = crossing.filter((use) => !isInside(use)).map((use) => outputs.reroute(use))

  const kept = moving.filter(({ kind }) => kind === 'resource' || kind === 'module').map(keyOf)
  const moves = kept.map((key) => ({ from: key, to: `module.${name}.${key}` }))
  const imports = kept
    .flatMap((key) => importTargets(model.configuration, definition, key))
    .map(({ name: { file }, ownStart }) => replace({ file, start: ownStart, end: ownStart }, `module.${name}.`))
  const { settings, passed } = providerLines(model.configuration, module, moving, blocks)
  const paragraphs = [[`  source = "./modules/${name}"`], passed, inputs.all.map((port) => `  ${port.name} = ${port.expression}`)]
  const body = paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')
  const call = [`module "${name}" {\n${body}\n}`, movedLines(moves).join('\n')].filter(Boolean).join('\n\n')

  const { file } = blocks[0]!
  const stretches = stretchesOf(blocks, model.parsed.get(file.name)?.body.blocks ?? [])
  const removals = stretches.map((stretch, index) => (index === 0 ? replace(stretch, call) : replace(withLead(stretch), '')))
  const created = newFiles(dir, file, {
    main: stretches.map((stretch) => editedText(stretch, inner)),
    variables: inputs.all.map(variableBlock),
    outputs: outputs.all.map(outputBlock),
    versions: [settings.join('\n')],
  })
  return {
    title: `Move ${listOf([...keys], 2)} into module.${name}`,
    edits: [...finishedEdits([...removals, ...outer, ...imports]), ...created],
    moves,
    caveats: caveatsOf(
      moving,
      selected.filter((block) => !isMovable(block)),
      inward,
      module,
    ),
  }
}
