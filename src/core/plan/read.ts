import { ACTIONS } from '../base/actions'
import { UserError } from '../base/errors'
import type { Key, Json } from '../base/json'
import { MAX_INSTANCES, MAX_NESTING } from '../base/limits'
import { parseJson } from '../base/parse-json'
import type { Flavour } from '../base/version'
import { blockAddressOf, keySuffix } from '../config/address'
import type { Instance, InstanceChange, Plan, StateInstance, ValueChange } from './types'

interface RawChange {
  actions: string[]
  before?: Json
  after?: Json
  after_unknown?: Json
  before_sensitive?: Json
  after_sensitive?: Json
  replace_paths?: Key[][]
  importing?: Json
}

interface RawInstance {
  address: string
  mode: string
  type: string
  name: string
  index?: Key
  provider_name?: string
}

interface RawInstanceChange extends RawInstance {
  module_address?: string
  previous_address?: string
  deposed?: string
  action_reason?: string
  change: RawChange
}

export interface RawStateModule {
  address?: string
  resources?: (RawInstance & { values?: Json; sensitive_values?: Json; depends_on?: string[]; deposed_key?: string })[]
  child_modules?: RawStateModule[]
}

interface RawConfigModule {
  resources?: { address: string; expressions?: Record<string, Json> }[]
  variables?: Record<string, { sensitive?: boolean }>
  module_calls?: Record<string, { module?: RawConfigModule }>
}

export interface RawPlan {
  format_version?: unknown
  terraform_version?: string
  timestamp?: string
  planned_values?: { outputs?: Record<string, { type?: Json } | null> } | null
  applyable?: boolean
  errored?: boolean
  complete?: boolean
  resource_changes?: RawInstanceChange[]
  resource_drift?: RawInstanceChange[]
  output_changes?: Record<string, RawChange>
  variables?: Record<string, { value?: Json }>
  prior_state?: { values?: { root_module?: RawStateModule } }
  configuration?: { root_module?: RawConfigModule }
}

const HOW_TO_MAKE = 'Make plan JSON with: terraform plan -out=tfplan && terraform show -json tfplan > plan.json'

export function parsePlanDocument(text: string): RawPlan {
  if (text.trim() === '') throw new UserError('The plan file is empty.', HOW_TO_MAKE)
  if (/^\s*\{[^\n]{0,400}"@(level|message)"/.test(text))
    throw new UserError('This is the message stream of plan -json, which holds no values.', HOW_TO_MAKE)
  if (!/^\s*\{/.test(text)) throw new UserError('This is not plan JSON.', HOW_TO_MAKE)
  try {
    return parseJson(text) as RawPlan
  } catch {
    // The parser's own message quotes the text, which can hold secrets.
    throw new UserError('The plan JSON is truncated or damaged.', HOW_TO_MAKE)
  }
}

/** When a plan was made. Terraform writes that after its last object, where it can be read without parsing the rest. */
export function timestampOf(text: string): string | undefined {
  return /[{,]\s*"timestamp"\s*:\s*"([^"\\]*)"[^{}]*\}\s*$/.exec(text.slice(-1000))?.[1] ?? parsePlanDocument(text).timestamp
}

function checkKind(raw: RawPlan): void {
  const isState = 'lineage' in raw || ('values' in raw && !raw.planned_values)
  if (isState) throw new UserError('This is a state file, not a plan.', HOW_TO_MAKE)
  if ('remote_plan_format' in raw) {
    throw new UserError('This file only points to a run in HCP Terraform.', 'Fetch its plan with: terraform show -json FILE > plan.json')
  }
  if (typeof raw.format_version !== 'string') throw new UserError('This JSON is not a plan: it has no format_version.', HOW_TO_MAKE)
  if (!/^[01]\.\d+$/.test(raw.format_version)) {
    throw new UserError(
      `The plan has format version ${raw.format_version.slice(0, 20)}, and Whyform reads versions 0 and 1.`,
      'Upgrade Whyform.',
    )
  }
  if (!raw.planned_values && !raw.resource_changes) throw new UserError('This JSON is not a plan: it has no planned values.', HOW_TO_MAKE)
  if ((raw.resource_changes?.length ?? 0) > MAX_INSTANCES) {
    throw new UserError(`The plan has more than ${MAX_INSTANCES} resource instances.`, 'Plan a part of it with -target.')
  }
}

function checkNesting(value: Json | undefined, depth = 0): void {
  if (typeof value !== 'object' || value === null) return
  if (depth >= MAX_NESTING)
    throw new UserError(`A value in the plan is nested more than ${MAX_NESTING} levels deep.`, 'Plan the rest with -target.')
  for (const child of Object.values(value)) checkNesting(child, depth + 1)
}

function valueChangeOf(raw: RawChange): ValueChange {
  const action = raw.actions.length > 1 ? 'replace' : (ACTIONS.find((known) => known === raw.actions[0]) ?? 'no-op')
  const { before = null, after = null } = raw
  if (action !== 'no-op') checkNesting(before)
  checkNesting(after)
  return {
    action,
    before,
    after,
    afterUnknown: raw.after_unknown,
    beforeSensitive: raw.before_sensitive,
    afterSensitive: raw.after_sensitive,
  }
}

function instanceOf({ address, mode, type, name, index }: RawInstance, module: string): Instance {
  const key = `${mode === 'managed' ? '' : `${mode}.`}${type}.${name}`
  const prefix = module && `${module}.`
  const isSound = address.startsWith(prefix + key) && address.endsWith('"]') === (typeof index === 'string')
  if (!isSound) throw new UserError(`The plan’s entry for ${address} contradicts its own address.`, HOW_TO_MAKE)
  return { address: prefix + key + keySuffix(index), module, block: blockAddressOf(prefix) + key, key, index }
}

function instanceChangeOf(raw: RawInstanceChange): InstanceChange {
  return {
    ...instanceOf(raw, raw.module_address ?? ''),
    ...valueChangeOf(raw.change),
    deposed: raw.deposed,
    previousAddress: raw.previous_address,
    importing: raw.change.importing !== undefined,
    reason: raw.action_reason,
    replacePaths: raw.change.replace_paths ?? [],
    createsFirst: raw.change.actions.length > 1 && raw.change.actions[0] === 'create',
    forgetsOld: raw.change.actions.length > 1 && raw.change.actions.includes('forget'),
  }
}

function stateOf(root: RawStateModule | undefined): Map<string, StateInstance> {
  const instances = new Map<string, StateInstance>()
  const modules = root ? [root] : []
  for (const module of modules) {
    for (const child of module.child_modules ?? []) modules.push(child)
    for (const raw of module.resources ?? []) {
      const instance = {
        ...instanceOf(raw, module.address ?? ''),
        values: raw.values ?? null,
        sensitive: raw.sensitive_values,
        dependsOn: raw.depends_on ?? [],
      }
      if (!raw.deposed_key) instances.set(instance.address, instance)
    }
  }
  return instances
}

function blocksOf(module: RawConfigModule | undefined, prefix: string): [string, string[]][] {
  const nested = Object.entries(module?.module_calls ?? {}).flatMap(([name, call]) => blocksOf(call.module, `${prefix}module.${name}.`))
  const own = (module?.resources ?? []).map(({ address, expressions = {} }): [string, string[]] => [
    prefix + address,
    Object.keys(expressions),
  ])
  return [...own, ...nested]
}

/** A plan does not name its maker. From 1.8 on only Terraform writes `applyable`; before that, a provider's registry tells. */
function flavourOf(raw: RawPlan, assumed: Flavour): Flavour {
  const minor = Number(/^1\.(\d+)/.exec(raw.terraform_version ?? '')?.[1] ?? 0)
  if (raw.applyable !== undefined || minor < 6) return 'terraform'
  return minor >= 8 || raw.resource_changes?.some(({ provider_name }) => provider_name?.startsWith('registry.opentofu.org/'))
    ? 'tofu'
    : assumed
}

/** Reads the output of `show -json`. */
export const readPlan = (text: string, assumed: Flavour): Plan => planOf(parsePlanDocument(text), assumed)

export function planOf(raw: RawPlan, assumed: Flavour): Plan {
  checkKind(raw)
  try {
    return {
      flavour: flavourOf(raw, assumed),
      terraformVersion: raw.terraform_version ?? '',
      errored: raw.errored === true,
      complete: raw.errored !== true && raw.complete !== false,
      changes: (raw.resource_changes ?? []).map(instanceChangeOf),
      drift: (raw.resource_drift ?? []).map(instanceChangeOf),
      priorState: stateOf(raw.prior_state?.values?.root_module),
      outputs: new Map(
        Object.entries(raw.output_changes ?? {}).map(([name, change]) => [
          name,
          { ...valueChangeOf(change), type: raw.planned_values?.outputs?.[name]?.type },
        ]),
      ),
      variables: new Map(Object.entries(raw.variables ?? {}).map(([name, { value }]) => [name, value ?? null])),
      sensitiveVariables: Object.entries(raw.configuration?.root_module?.variables ?? {}).flatMap(([name, { sensitive }]) =>
        sensitive ? name : [],
      ),
      blocks: new Map(blocksOf(raw.configuration?.root_module, '')),
    }
  } catch (error) {
    if (error instanceof TypeError) throw new UserError('The plan JSON lacks fields that every plan has.', HOW_TO_MAKE)
    throw error
  }
}
