import { InvalidArgumentError, Option, type Command } from 'commander'
import { GATES } from '../../core/results/gates'
import type { PlanFlag, PlanOptions } from '../terraform/runner'
import type { CommonOptions } from './workspace'

/** The options of every command that needs a plan. */
export interface PlanCommandOptions extends CommonOptions, PlanOptions {
  /** A plan to read instead of running a plan; `-` is standard input. */
  plan?: string
  failOn?: string[]
  /** A Git reference, from whose merge base the edits are counted. */
  base?: string
}

function parseRefresh(text: string): boolean {
  if (text !== 'true' && text !== 'false') throw new InvalidArgumentError('Give true or false.')
  return text === 'true'
}

function parseGates(text: string, earlier: string[] = []): string[] {
  const gates = text.split(',').map((gate) => gate.trim())
  if (!gates.every((gate) => GATES.includes(gate))) throw new InvalidArgumentError(`Choose from ${GATES.join(', ')}.`)
  return [...earlier, ...gates]
}

/** A command that never `plans` declares `--plan` in its own words. */
export function withPlanOptions(command: Command, { takesPlanFile = true, reviews = true, plans = true } = {}): Command {
  // One list for all of them, because a later -var overrides an earlier -var-file and the other way round.
  const flags: PlanFlag[] = []
  const flag = (name: PlanFlag['name'], argument: string, summary: string): Option =>
    new Option(`--${name} <${argument}>`, summary).argParser((value) => flags.push({ name, value }))
  if (takesPlanFile && plans) command.option('--plan <file>', 'read a binary plan, or its JSON, instead of planning; - for standard input')
  if (takesPlanFile && reviews) {
    command
      .addOption(new Option('--base <ref>', 'review the edits made since this branch, tag or commit').conflicts('static'))
      .option('--fail-on <conditions>', `exit with 2 on any of: ${GATES.join(', ')}`, parseGates)
  }
  command
    .setOptionValue('flags', flags)
    .addOption(flag('var', 'name=value', 'set a variable'))
    .addOption(flag('var-file', 'file', 'set variables from a file, relative to the root module'))
  if (!plans) return command
  return command
    .addOption(flag('target', 'address', 'plan only this and what it depends on').conflicts('plan'))
    .addOption(flag('replace', 'address', 'plan to replace this').conflicts('plan'))
    .addOption(new Option('--refresh <boolean>', 'false skips the search for drift').argParser(parseRefresh).conflicts('plan'))
}
