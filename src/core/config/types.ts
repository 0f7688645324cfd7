import type { Diagnostic } from '../base/range'
import type { Flavour } from '../base/version'
import type { Attribute, Block, Body, Expression } from '../hcl/ast'
import type { SourceFile, Span } from '../hcl/source'

/** The only way in which the core sees files. Paths are relative to the opened folder, with forward slashes. */
export interface FileSource {
  /** The names of the files in a directory, or `undefined` when there is no such directory. */
  list(dir: string): string[] | undefined
  /** The names of the folders in a directory. Throws where the source cannot tell. */
  folders(dir: string): string[]
  /** Decoded text, or `undefined` when there is no such file. Throws, with the reason, for a file that cannot be used. */
  read(path: string): string | undefined
  /** Turns an absolute path, as `modules.json` can hold, into one relative to the opened folder. */
  relative(absolute: string): string
  /** One spelling for all the paths that lead to a directory through symbolic links. */
  identify(dir: string): string
  /**
   * A file as it is stored, with what `read` drops: a byte order mark, and whatever is not text. `read` has the last word.
   * Where these bytes do not decode to its text, as under a draft, the text in UTF-8 stands for them. So a source that
   * overrides `read` need override this only if its own binary files or byte order marks may differ.
   */
  bytes?(path: string): Uint8Array | undefined
  /** The absolute path, with forward slashes, that Terraform takes for its working directory when it is started in `dir`. */
  workingDirectory?(dir: string): string
  /** What `~` stands for. */
  home?: string
}

interface Declared {
  name: string
  /** The block's type and labels, or a local's name. */
  header: Span
  /** The whole declaration. */
  span: Span
}

/** A block after override files were applied. `block` is the original. */
interface DeclaredBlock extends Declared {
  block: Block
  body: Body
}

export type Mode = 'resource' | 'data' | 'ephemeral' | 'action'

export interface ProviderName {
  /** The local name, such as `aws`. */
  name: string
  alias: string | undefined
  span: Span
}

export interface Resource extends DeclaredBlock {
  kind: Mode
  type: string
  /** The address within its module, such as `data.t.n`. */
  key: string
  provider: ProviderName | undefined
  /** The `check` block that holds this data source. */
  check: Check | undefined
}

export interface Variable extends DeclaredBlock {
  kind: 'variable'
}

export interface Output extends DeclaredBlock {
  kind: 'output'
}

export interface Check extends DeclaredBlock {
  kind: 'check'
}

export interface Local extends Declared {
  kind: 'local'
  expression: Expression
}

export interface ModuleCall extends DeclaredBlock {
  kind: 'module'
  providers: { inChild: ProviderName; inParent: ProviderName; span: Span }[]
}

export interface ProviderBlock extends DeclaredBlock {
  kind: 'provider'
  alias: string | undefined
}

export type Declaration = Resource | Variable | Output | Check | Local | ModuleCall | ProviderBlock

export interface RequiredProvider {
  source: string | undefined
  aliases: ProviderName[]
  attribute: Attribute
}

/** One directory of configuration, shared by every call of it. */
export interface ModuleDefinition {
  dir: string
  files: SourceFile[]
  resources: Map<string, Resource>
  variables: Map<string, Variable>
  locals: Map<string, Local>
  outputs: Map<string, Output>
  calls: Map<string, ModuleCall>
  checks: Map<string, Check>
  /** Keyed by `name` or `name.alias`. */
  providers: Map<string, ProviderBlock>
  requiredProviders: Map<string, RequiredProvider>
  /** `terraform` blocks. */
  settings: Block[]
  moved: Block[]
  removed: Block[]
  imports: Block[]
  diagnostics: Diagnostic[]
}

/** One place in the tree of module calls. */
export interface ModuleNode {
  /** `module.a.module.b`; empty for the root. */
  address: string
  /** The address with its trailing dot, to put before what the module declares. */
  prefix: string
  parent: ModuleNode | undefined
  call: ModuleCall | undefined
  source: string
  /** Missing when the module is not installed or cannot be read. */
  definition: ModuleDefinition | undefined
  /** Downloaded by `init`, and so not the user's to edit. */
  installed: boolean
  children: Map<string, ModuleNode>
}

export interface Configuration {
  flavour: Flavour
  root: ModuleNode & { definition: ModuleDefinition }
  /** Parents before children. */
  modules: ModuleNode[]
  /** Every file that was parsed, by name. */
  files: Map<string, SourceFile>
  diagnostics: Diagnostic[]
}

/** What a written reference is part of. */
export type Role = 'argument' | 'expansion' | 'depends_on' | 'condition' | 'replace_triggered_by' | 'provisioner' | 'import' | 'provider'
