import path from 'node:path'
import type { foreseenFrom } from '../../core/api/downstream'
import type { RootOptions } from '../../core/config/options'
import { readersOf } from '../../core/downstream/order'
import type { Applied } from '../../core/downstream/outputs'
import type { Feed } from '../../core/downstream/reader'
import type { PlanOutput } from '../../core/plan/types'
import type { Downstream, ForeseenRoot } from '../../core/results/downstream'
import { realLocation } from '../files/location'
import { problemOf } from '../problem'
import { surveyRoots } from '../roots/survey'
import type { PlanRun } from '../terraform/runner'
import { inputsFrom, localName } from './rebasing'

/** What differs between the command line and the workbench. Each `root` is relative to `folder`. */
export interface DownstreamHost {
  folder: string
  start: string
  env: NodeJS.ProcessEnv
  signal?: AbortSignal | undefined
  /** Its workspace and variables, with files relative to `folder`. */
  optionsOf(root: string): RootOptions
  /** `name` is for the user. */
  plan(root: string, name: string): Promise<PlanRun>
  foresee(root: string, output: PlanOutput, feeds: Feed[]): Promise<ReturnType<typeof foreseenFrom>>
}

/** The environment without what was meant for the root in which the user works. */
export function readerEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isOwn = (name: string): boolean =>
    name === 'TF_WORKSPACE' || name.startsWith('TF_CLI_ARGS') || (name === 'TF_DATA_DIR' && path.isAbsolute(env[name] ?? ''))
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isOwn(name)))
}

/** Plans each root that reads `start`, in order, and foresees it over what those before it will write. */
export async function foreseeDownstream(host: DownstreamHost, first: Applied): Promise<Downstream> {
  const folder = realLocation(host.folder)
  const local = (root: string, top: string): string => localName(folder, top, root)
  const { top, here, models, links, warnings } = await surveyRoots(path.join(folder, host.start), {
    looksAtParent: true,
    env: readerEnvironment(host.env),
    optionsOf(root, at) {
      const options = host.optionsOf(local(root, at))
      return { workspace: options.workspace, inputs: inputsFrom(at, folder, options) }
    },
  })
  const workspaceOf = (root: string): string => models.get(root)?.options.workspace ?? 'default'
  const order = readersOf(here, links, workspaceOf)
  const applied = new Map([[here, first]])
  const readers: ForeseenRoot[] = []
  for (const { root, links: own } of order.turns) {
    const feeds = own.map((link): Feed => ({
      address: link.address,
      root: link.root,
      isGuess: link.match === 'guess',
      applied: applied.get(link.root),
    }))
    const reader: ForeseenRoot = { root, workspace: workspaceOf(root), reads: [...new Set(own.map((link) => link.root))] }
    try {
      const { problem, ...output } = await host.plan(local(root, top), root)
      const foreseen = await host.foresee(local(root, top), output, feeds)
      if (!('result' in foreseen))
        reader.failure =
          problem && problem.code !== 'terraform-error' ? `${problem.title}. ${problem.advice}` : (foreseen.failure ?? problem?.title)
      else reader.prediction = foreseen.result
      if ('result' in foreseen && !foreseen.wouldFail) applied.set(root, foreseen)
    } catch (error) {
      host.signal?.throwIfAborted()
      const { title, advice } = problemOf(error)
      reader.failure = `${title}. ${advice}`
    }
    readers.push(reader)
  }
  return { readers, warnings: [...warnings, ...order.warnings] }
}
