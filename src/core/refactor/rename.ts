import { groupBy, uniqueBy } from '../base/collections'
import { UserError } from '../base/errors'
import { relativePath } from '../base/paths'
import { withPlace, type Diagnostic, type Location, type Range } from '../base/range'
import { listOf } from '../base/words'
import { isConfiguration, isVariables } from '../config/module-files'
import type { FileSource } from '../config/types'
import { applyEdits, replace, withEdits } from '../fix/edits'
import type { ParsedFile } from '../hcl/parse'
import { rangeOf } from '../hcl/source'
import type { RootModel } from '../model/root-model'
import type { Refactoring, RenameTarget } from '../results/refactoring'
import { keepingAlignment } from './alignment'
import { Folders, type Folder } from './folders'
import { addressOfName, isDeclared, isSameName, type Name, type Occurrence } from './names'
import { CALL_ARGUMENTS, Occurrences } from './occurrences'
import { foreignFileCaveats, linkedFileCaveats, mayHold, moduleCallCaveats, placesAt, placesOf, wordPattern } from './rename-caveats'
import { historyEdits } from './rename-history'
import { assignmentsIn, directoryOf, variableFilesIn } from './rename-inputs'

/** What lies around a root module. Paths start at the opened folder, and only what is inside that, or in the root's modules, is edited. */
export interface Surroundings {
  /** The texts on screen, and else those on disk now. */
  source: FileSource
  /** Every file of the repository. */
  files: string[]
  /** Where other roots read an output of the root in `dir`. */
  readersOf(dir: string, output: string): Range[]
}

const IDENTIFIER = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u
const RESERVED_VARIABLES = new Set([...CALL_ARGUMENTS, 'lifecycle', 'locals', 'provider', '_'])
const CALLS_LOCAL_MODULE = /\bsource"?\s*[=:]\s*"\.\.?[/\\]/

const isOutside = (path: string): boolean => path === '..' || path.startsWith('../')

function occurrenceAt(folders: Folders, at: Location, owner: (file: string) => string | undefined): Occurrence | undefined {
  const { configuration, inputs } = folders.model
  const isChosen = inputs.files.some(({ name }) => name === at.filename)
  const dir = isConfiguration(at.filename) ? directoryOf(at.filename) : isChosen ? configuration.root.definition.dir : owner(at.filename)
  if (dir === undefined) return undefined
  const folder = folders.at(dir)
  const parsed = folders.parse(at.filename, [])
  if (!parsed) return undefined
  const offset = parsed.file.offsetAt(at)
  const all = isConfiguration(at.filename) ? new Occurrences(folders, folder, [parsed], []).all : assignmentsIn(parsed, folder)
  const here = all.filter((each) => each.span.file.name === at.filename && isDeclared(each))
  // On `var` or on a resource's type, the name that follows is meant.
  const leadsTo = ({ span, prefix }: Occurrence): boolean =>
    offset < span.start && offset >= span.start - prefix.length && parsed.file.text.endsWith(prefix, span.start)
  const found = here.find(({ span }) => span.start <= offset && offset <= span.end) ?? here.find(leadsTo)
  if (found && (found.folder.installed || folder.installed))
    throw new UserError(`${addressOfName(found)} belongs to a module that init downloaded.`, 'Rename it at that module’s source.')
  return found
}

/** For a variable file that is not in use, its module is the nearest above it. */
function ownerIn(source: FileSource): (file: string) => string | undefined {
  return (file) => {
    const above = file.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/') || '.')
    return variableFilesIn([file, ...above.flatMap((dir) => (source.list(dir) ?? []).map((name) => `${dir}/${name}`))]).get(file)
  }
}

export function renameTargetAt(model: RootModel, at: Location): RenameTarget | null {
  const found = occurrenceAt(new Folders(model, model.source), at, ownerIn(model.source))
  return found ? { range: rangeOf(found.span), name: found.name, address: addressOfName(found) } : null
}

function refuseName(old: Name, name: string): void {
  if (!IDENTIFIER.test(name))
    throw new UserError(
      `“${name}” is not a valid name.`,
      'Begin with a letter or an underscore, and use only letters, digits, underscores and dashes.',
    )
  if (name === old.name) throw new UserError(`It is already called ${name}.`, 'Choose another name.')
  if (old.prefix === 'var.' && RESERVED_VARIABLES.has(name))
    throw new UserError(`A variable cannot be called ${name}, which has a meaning of its own in a module block.`, 'Choose another name.')
  const wanted = { ...old, name }
  if (isDeclared(wanted)) throw new UserError(`${addressOfName(wanted)} is already declared in this module.`, 'Choose another name.')
}

function refuseUnread([error]: Diagnostic[]): void {
  if (error) throw new UserError(`${withPlace(error.summary, error.range)}, so not every use can be found.`, 'Correct that first.')
}

/** The module itself, and those that lead to it by calls. */
function usersOf(folders: Folders, { source, files }: Surroundings, target: Folder): Folder[] {
  const calling = files.filter((file) => isConfiguration(file) && mayHold(source, file, CALLS_LOCAL_MODULE)).map(directoryOf)
  const dirs = [...folders.model.configuration.modules.flatMap(({ definition }) => definition?.dir ?? []), ...calling]
  const candidates = [...new Set(dirs.map((dir) => folders.at(dir)))].filter(({ installed }) => !installed)
  const users = new Set([target])
  for (const user of users)
    for (const folder of candidates)
      if ([...folder.definition.calls.keys()].some((name) => folders.calledBy(folder, name) === user)) users.add(folder)
  return [...users]
}

/** The variable files that set `old`, and the others that set a variable of its name, whose module is not known. */
function variableFilesOf(
  folders: Folders,
  { source, files }: Surroundings,
  old: Name,
  name: string,
): { own: ParsedFile[]; stray: string[] } {
  const { configuration, inputs } = folders.model
  const chosen = folders.at(configuration.root.definition.dir) === old.folder ? inputs.files.map(({ name }) => name) : []
  const owners = variableFilesIn(files)
  const ownerOf = (file: string): Folder | undefined => {
    const dir = owners.get(file)
    return chosen.includes(file) ? old.folder : dir === undefined ? undefined : folders.at(dir)
  }
  const holding = (word: string): string[] =>
    [...new Set([...chosen, ...owners.keys()])].filter((file) => mayHold(source, file, wordPattern(word)))
  const naming = holding(old.name)
  const errors: Diagnostic[] = []
  const own = [...new Set([...naming, ...holding(name)])].flatMap(
    (file) => (ownerOf(file) === old.folder && folders.parse(file, errors)) || [],
  )
  refuseUnread(errors)
  const sets = (file: string): boolean => folders.parse(file, [])?.body.attributes.some((each) => each.name === old.name) ?? true
  return { own, stray: naming.filter((file) => !ownerOf(file)?.definition.variables.has(old.name) && sets(file)) }
}

/** Renames what is named at a place, in every module and variable file that names it, and moves its state along. */
export function rename(model: RootModel, around: Surroundings, at: Location, name: string): Refactoring {
  const { source, files } = around
  const folders = new Folders(model, source)
  // The open root's spelling of each path comes first.
  const loaded = new Set(model.configuration.modules.flatMap(({ definition }) => (definition ? folders.at(definition.dir) : [])))
  const old = occurrenceAt(folders, at, ownerIn(source))
  if (!old)
    throw new UserError(
      'There is nothing to rename here.',
      'Choose the name of a resource, data source, module call, variable, local or output.',
    )
  refuseName(old, name)
  const [wanted, word] = [{ ...old, name }, wordPattern(old.name)]
  const users = old.prefix === 'local.' ? [old.folder] : usersOf(folders, around, old.folder)
  const isWritable = (folder: Folder): boolean => loaded.has(folder) || !isOutside(folder.dir)
  if (!isWritable(old.folder)) throw new UserError(`${old.folder.dir} is outside the opened folder.`, 'Open a folder that contains it.')
  refuseUnread(
    users.filter(isWritable).flatMap(({ errors }) => errors.filter(({ range }) => !range || mayHold(source, range.filename, word))),
  )

  const searches = users.map((folder) => ({ folder, found: new Occurrences(folders, folder) }))
  const inputs = old.prefix === 'var.' ? variableFilesOf(folders, around, old, name) : { own: [], stray: [] }
  const occurrencesIn = (writable: boolean): Occurrence[] =>
    searches.flatMap(({ folder, found }) => (isWritable(folder) === writable ? found.all : []))
  const assignments = inputs.own.flatMap((parsed) => assignmentsIn(parsed, old.folder))
  const reachable = [...occurrencesIn(true), ...assignments]
  const clash =
    old.prefix === 'var.' && reachable.find((each) => isSameName(each, wanted) && !each.span.file.text.endsWith('.', each.span.start))
  if (clash) throw new UserError(`${name} is already given a value at ${placesAt([clash.span])}.`, 'Remove that, or choose another name.')

  const isRenamed = (each: Occurrence): boolean => isSameName(each, old) && each.role !== 'history'
  const spans = uniqueBy(reachable.filter(isRenamed), ({ span }) => `${span.file.name}:${span.start}`).map(({ span }) => span)
  const parsedFiles = [...users.flatMap((folder) => [...folder.files, ...folder.tests()]), ...inputs.own]
  const spansByFile = groupBy(spans, ({ file }) => file)
  const renamings = parsedFiles.flatMap((parsed) => {
    const own = spansByFile.get(parsed.file)?.map((span) => replace(span, name))
    return own ? keepingAlignment(parsed, own) : []
  })
  const history = historyEdits(folders, users, old, name)
  const edits = applyEdits([...renamings, ...history.edits]).map((edit) =>
    source.read(edit.path) === undefined ? { ...edit, isNew: true } : edit,
  )

  const beyond = occurrencesIn(false).filter(isRenamed)
  const escapes =
    old.prefix === 'output.' ? searches.flatMap(({ found }) => found.escapes.filter(({ folder }) => folder === old.folder)) : []
  const readers = old.prefix === 'output.' ? around.readersOf(old.folder.dir, old.name) : []
  const shared = edits.filter(({ path }) => isVariables(path) && isOutside(relativePath(old.folder.dir, path)))
  const isRoot = users.length === 1 || old.folder.dir === model.configuration.root.definition.dir
  const when = (applies: boolean, caveat: () => string): string[] => (applies ? [caveat()] : [])
  const caveats = [
    ...when(
      beyond.length > 0,
      () =>
        `It is also used outside the opened folder, at ${placesAt(beyond.map(({ span }) => span))}. Open the repository to rename it there too.`,
    ),
    ...when(
      escapes.length > 0,
      () =>
        `The module’s outputs are passed on together at ${placesAt(escapes.map(({ span }) => span))}. What reads ${old.name} from there is not renamed.`,
    ),
    ...when(
      readers.length > 0,
      () => `Other roots read it from the state, at ${placesOf(readers)}. Change them once this root is applied.`,
    ),
    ...when(
      isRoot && old.prefix === 'output.',
      () => `Whatever runs “terraform output ${old.name}”, or reads it from outside this repository, needs the new name.`,
    ),
    ...when(
      isRoot && old.prefix === 'var.',
      () => `Whatever sets TF_VAR_${old.name}, -var ${old.name}=… or a remote workspace’s variable needs the new name.`,
    ),
    ...when(
      isRoot && inputs.stray.length > 0,
      () => `${old.name} is also set in ${listOf(inputs.stray, 5)}, which may be for another root and so is not edited.`,
    ),
    ...shared.map(({ path }) => `${path} is edited, but lies outside this root. Any other root that is given it needs the new name too.`),
    ...(old.prefix === 'module.' ? moduleCallCaveats(folders, old) : []),
    ...foreignFileCaveats(withEdits(source, edits), files, users, old),
    ...linkedFileCaveats(
      folders,
      files,
      edits.map(({ path }) => path),
    ),
  ]
  return { title: `Rename ${addressOfName(old)} to ${addressOfName(wanted)}`, edits, moves: history.moves, caveats }
}
