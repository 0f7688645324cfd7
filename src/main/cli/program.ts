import { existsSync, realpathSync } from 'node:fs'
import path from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { description, version } from '../../../package.json'
import { UserError } from '../../core/base/errors'
import { suggestions } from '../../core/graph/lookup'
import type { CheckOptions } from './check'
import type { FixOptions } from './fix'
import type { GraphOptions } from './graph'
import { withPlanOptions, type PlanCommandOptions } from './plan-options'
import type { ReportCommandOptions } from './report'
import type { RootsOptions } from './roots'
import { print } from './stdout'
import type { ValueOptions } from './value'
import type { WhyOptions } from './why'
import type { CommonOptions } from './workspace'

const FIX_RULES = [
  'module-depends-on-defers-data',
  'self-reference',
  'cycle',
  'deferred-read',
  'empty-provider-block',
  'renamed-object',
  'changes-every-run',
]
const TERRAFORM_FLAG = /^-(var|var-file|target|replace|refresh)(=|$)/

/** Lets users write Terraform's flags as Terraform spells them. */
export function withDoubleDashes(args: string[]): string[] {
  return args.map((arg) => (TERRAFORM_FLAG.test(arg) ? `-${arg}` : arg))
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(text)
}

/** Terraform reads `../` from where a link leads. Any other folder keeps the spelling that messages quote. */
function parseFolder(dir: string): string {
  const real = existsSync(dir) ? realpathSync.native(dir) : dir
  return real === path.resolve(dir) ? dir : real
}

const collect = (value: string, earlier: string[] | undefined): string[] => [...(earlier ?? []), value]

function withExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText('after', ['', 'Examples:', ...examples.map((example) => `  ${example}`)].join('\n'))
}

/** Each command is imported when it runs, so that none pays for the others' start-up. */
export function createProgram(): Command {
  const program = new Command('whyform')
    .description(description)
    .version(version)
    .enablePositionalOptions()
    .configureOutput({ writeOut: print })
  const command = (signature: string, summary: string, ...examples: string[]): Command =>
    withExamples(program.command(signature).description(summary), ...examples)
  const question = (signature: string, summary: string, ...examples: string[]): Command =>
    command(signature, summary, ...examples)
      .option('-C, --chdir <dir>', 'the root module', parseFolder, '.')
      .option('--json', 'print JSON')

  withExamples(program, 'whyform ~/infra          open a folder in the workbench', 'whyform help path        see how to use a command')
    .helpCommand(true)
    .argument('[dir]', 'a folder to open in the workbench')
    .action(async (dir: string | undefined) => {
      const [meant] =
        dir === undefined || existsSync(dir)
          ? []
          : suggestions(
              dir,
              program.commands.map((each) => each.name()),
            )
      if (meant) throw new UserError(`${dir} is neither a command nor a folder.`, `Did you mean whyform ${meant}?`)
      await (await import('./launch')).launch(dir)
    })

  withPlanOptions(
    question(
      'why [address]',
      'Explain each planned change, down to the edit that caused it.',
      'whyform why -var-file=prod.tfvars',
      'whyform why module.firewall --format table',
      'terraform show -json tfplan | whyform why --plan -',
    ),
  )
    .addOption(
      new Option('--format <format>', 'how to print the answer').choices(['text', 'table', 'json']).default('text').conflicts('json'),
    )
    .option('--downstream', 'also plan the roots that read this one, and foresee them once it is applied')
    .action(async (address: string | undefined, options: WhyOptions) => (await import('./why')).why(address, options))

  withPlanOptions(
    question('check', 'Explain Terraform’s errors, and warn of hazards.', 'whyform check -var-file=prod.tfvars', 'whyform check --static'),
  )
    .addOption(new Option('--static', 'read the source alone, and run no Terraform').conflicts(['plan', 'target', 'replace', 'refresh']))
    .action(async (options: CheckOptions) => (await import('./check')).check(options))

  withPlanOptions(
    question(
      'predict',
      'Predict the next plan from an earlier one and the files as they are now. Needs no credentials.',
      'whyform predict --plan earlier.json',
      'whyform predict --plan tfplan -var-file=prod.tfvars',
      'whyform predict --plan main.json --base origin/main --fail-on replace,delete',
    ).requiredOption('--plan <file>', 'the earlier plan: a binary plan, or its JSON; - for standard input'),
    { plans: false },
  ).action(async (options: PlanCommandOptions) => (await import('./predict')).predict(options))

  withPlanOptions(
    question(
      'value <expression>',
      'Show the value of an expression, and where it comes from.',
      `whyform value 'local.subnets["a"].cidr' -var-file=prod.tfvars`,
      `whyform value var.zones --module 'module.network["eu"]' --static`,
    ),
    { reviews: false },
  )
    .option('--module <address>', 'evaluate it in this module instance')
    .addOption(new Option('--static', 'read the source alone, and run no Terraform').conflicts(['plan', 'target', 'replace', 'refresh']))
    .action(async (expression: string, options: ValueOptions) => (await import('./value')).value(expression, options))

  withPlanOptions(
    question(
      'fix [address]',
      'Prove fixes with trial plans of a private copy, and apply them.',
      'whyform fix',
      'whyform fix --write',
      'whyform fix module.signing --write --rule empty-provider-block',
    ),
    { takesPlanFile: false },
  )
    .option('--write', 'apply the proven fixes that change no behaviour')
    .addOption(new Option('--rule <rule>', 'only the fixes of this rule; with --write, even if they change behaviour').choices(FIX_RULES))
    .action(async (address: string | undefined, options: FixOptions) => (await import('./fix')).fix(address, options))

  withPlanOptions(
    question(
      'impact <address>',
      'Show what a change to a block, module, file or key would defer, replace or change. Runs no plan.',
      'whyform impact aws_vpc.main',
      'whyform impact var.tags.team --plan earlier.json',
      'whyform impact services.yaml:billing.port',
    ).option('--plan <file>', 'narrow the answer by a binary plan, or its JSON; - for standard input'),
    { plans: false, reviews: false },
  ).action(async (address: string, options: PlanCommandOptions) => (await import('./impact')).impact(address, options))

  command(
    'roots',
    'List the repository’s roots in order of applying, and which reads which. Runs no Terraform.',
    'whyform roots',
    "whyform roots --affected --base origin/main --json | jq -r '.stages[][]'",
  )
    .option('-C, --chdir <dir>', 'any folder of the repository', parseFolder, '.')
    .option('--json', 'print JSON')
    .option('--affected', 'only the roots that the edits touch, and their readers')
    .option('--base <ref>', 'count the edits from the merge base with this Git reference, not from the last commit')
    .action(async (options: RootsOptions) => (await import('./roots')).roots(options))

  question(
    'provider <address>',
    'Show which provider configuration a block uses, and how it was chosen. Runs no Terraform.',
    'whyform provider module.dns.aws_route53_record.www',
  ).action(async (address: string, options: CommonOptions) => (await import('./provider')).provider(address, options))

  question(
    'graph',
    'List every block and what it waits for. Runs no Terraform.',
    'whyform graph -C envs/prod',
    "whyform graph --json | jq '.edges[0]'",
  )
    .addOption(
      new Option('--format <format>', 'how to print it')
        .choices(['text', 'json', 'dot', 'mermaid', 'svg'])
        .default('text')
        .conflicts('json'),
    )
    .option('--focus <address>', 'only this block, what it waits for and what waits for it')
    .action(async (options: GraphOptions) => (await import('./graph')).graph(options))

  question(
    'path <from> <to>',
    'Show why one block depends on another. Runs no Terraform.',
    'whyform path module.app.data.aws_route53_zone.main module.cluster',
  ).action(async (from: string, to: string, options: CommonOptions) => (await import('./path')).path(from, to, options))

  withPlanOptions(
    question(
      'report',
      'Write a report for a reviewer.',
      'whyform report --plan tfplan -o report.html',
      'whyform report --format md --fail-on knock-on-replace',
    ),
  )
    .addOption(
      new Option('--format <format>', 'by default what -o ends in, else md').choices(['html', 'md', 'json', 'sarif']).conflicts('json'),
    )
    .option('-o, --output <file>', 'write to this file instead of standard output')
    .addOption(
      new Option('--cause <number>', 'only this cause, numbered as in whyform why').argParser(Number).conflicts(['from', 'static']),
    )
    .option('--from <address>', 'with --to: only why this block depends on that one')
    .option('--to <address>', 'see --from')
    .addOption(new Option('--static', 'report on the source alone, and run no Terraform').conflicts('plan'))
    .action(async (options: ReportCommandOptions) => (await import('./report')).report(options))

  command('watch [dir]', 'Plan on every save, and print what the save changed.', 'whyform watch envs/prod -var-file=prod.tfvars')
    .option('--var-file <file>', 'set variables from a file, relative to the root module', collect)
    .action(async (dir: string | undefined, { varFile = [] }: { varFile?: string[] }) =>
      (await import('./watch')).watch(dir ?? '.', varFile),
    )

  command('serve [dir]', 'Serve the workbench to a browser, on this machine only.', 'whyform serve ~/infra --port 4780')
    .option('--port <number>', 'the port to listen on; by default the same one for each folder, or else a free one', parsePort)
    .action(async (dir: string | undefined, options: { port?: number }) => (await import('./serve')).serve(dir, options))

  command('lsp', 'Serve an editor by the Language Server Protocol. Runs no Terraform until asked.', 'whyform lsp --stdio')
    .option('--stdio', 'talk over standard input and output, as it does anyway')
    .option('--clientProcessId <pid>', 'exit when this process has ended')
    .option('--restricted', 'run neither Terraform nor Git, even when asked: for a workspace that is not trusted')
    .action(async (options: { restricted?: boolean }) => (await import('./lsp')).lsp(options))

  return program
}
