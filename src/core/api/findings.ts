import { sourceFindings } from '../findings/rules'
import type { RootModel } from '../model/root-model'
import type { Finding } from '../results/finding'
import type { PlanResult } from '../results/plan-result'
import type { Schemas } from '../schema/types'
import type { Secrets } from '../secrets/secrets'

/** Findings quote masked source and depend on the release and the schemas, so they last only while those stay the same. */
const listed = new WeakMap<Secrets, { revision: number; version: string | undefined; schemas: Schemas | undefined; findings: Finding[] }>()

/** What the source alone shows, errors first. `plan` says which release's rules apply. */
export function findingsOf(model: RootModel, plan?: PlanResult, schemas?: Schemas): Finding[] {
  const { secrets } = model
  const version = plan?.terraformVersion
  const known = listed.get(secrets)
  if (known?.revision === secrets.revision && known.version === version && known.schemas === schemas) return known.findings
  const findings = sourceFindings(model, version, schemas)
  listed.set(secrets, { revision: secrets.revision, version, schemas, findings })
  return findings
}
