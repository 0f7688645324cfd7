import { blockAddressOf } from '../config/address'
import { providerKey } from '../config/definition'
import { providerAddress } from '../config/providers'
import { rangeOf } from '../hcl/source'
import { moduleName, providerOfNode, providerSteps } from '../model/providers'
import type { RootModel } from '../model/root-model'
import type { PlanDiagnostic } from '../plan/messages'
import type { Finding } from '../results/finding'
import { rootProviderBlock } from './child-providers'
import type { RunContext } from './rule'

const MESSAGE =
  /^To work with (.+?)(?: \([\w ]+\))* its original provider configuration at ((?:(\S+)\.)?provider\["([^"]+)"\](?:\.([\w-]+))?)/

type Account = Pick<Finding, 'summary' | 'advice' | 'range' | 'steps'>

interface Wanted {
  subject: string
  provider: string
  /** The address of the module that held the configuration; empty for the root. */
  owner: string
  source: string
  alias: string | undefined
}

function quoted(address: string): string {
  return `'${address.replaceAll("'", `'\\''`)}'`
}

/** The block is still there, and asks for a configuration that is not. */
function askedFor(model: RootModel, { subject, provider }: Wanted): Account | undefined {
  const node = model.graph.byAddress.get(blockAddressOf(subject))
  const resolved = node && providerOfNode(model, node)
  if (!node || resolved?.address !== provider || resolved.block) return undefined
  const steps = providerSteps(model, node, resolved)
  const name = resolved.choices.at(-1)?.name
  const supply = resolved.module.parent
    ? `Pass ${name} in the providers of ${resolved.module.address}, and list it in that module's configuration_aliases`
    : `Add a provider block for ${name} to the root module`
  return {
    summary: `${subject} asks for the provider configuration ${name}, which ${moduleName(resolved.module)} does not have`,
    advice: `${supply}, or name a configuration that exists.`,
    range: steps.flatMap(({ ranges }) => ranges).at(-1),
    steps,
  }
}

function leftInState(model: RootModel, { subject, provider, owner, source, alias }: Wanted): Account {
  const { configuration } = model
  const { flavour, root, modules } = configuration
  const module = modules.find(({ address }) => address === owner)
  const call = module?.call?.header
  const lookalike = owner ? rootProviderBlock(configuration, source, alias) : undefined
  const name = providerKey({ name: source.split('/').at(-1) ?? source, alias })
  const loss = module ? `${moduleName(module)} no longer has a block for ${name}` : `${owner} is no longer called`
  const restore = module
    ? `Put the block for ${name} back in ${moduleName(module)}, apply to destroy the object, then delete the block again.`
    : `Put the call of ${owner} back, run ${flavour} destroy -target=${owner}, then delete the call again.`
  const mistaken = (key: string): string => `The root module's ${key} is another configuration, and cannot stand in for it`
  return {
    summary: `${subject} cannot be destroyed, because its provider configuration is gone`,
    advice: `${restore} To keep the real object and only forget it, run ${flavour} state rm ${quoted(subject)}.`,
    range: call && rangeOf(call),
    steps: [
      model.step(subject, `State records that ${subject} is managed by ${provider}`, []),
      model.step(provider, `That configuration is gone: ${loss}`, call ? [call] : []),
      ...(lookalike ? [model.step(providerAddress(root, source, alias), mistaken(providerKey(lookalike)), [lookalike.header])] : []),
    ],
  }
}

export function missingProvider({ summary, detail }: PlanDiagnostic, { model }: RunContext): Finding[] {
  if (summary !== 'Provider configuration not present') return []
  const [, subject, provider, owner = '', source, alias] = MESSAGE.exec(model.secrets.mask(detail)) ?? []
  if (!subject || !provider || !source) return []
  const wanted = { subject, provider, owner, source, alias }
  return [{ rule: 'missing-provider', severity: 'error', subject, provider, ...(askedFor(model, wanted) ?? leftInState(model, wanted)) }]
}
