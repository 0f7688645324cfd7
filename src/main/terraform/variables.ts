import type { Outcome } from './process'

/** OpenTofu's early evaluation and Terraform's `const` variables need values wherever the configuration is loaded. */
export const LOADS_CONFIGURATION = new Set(['init', 'show', 'graph', 'state', 'workspace'])

const SHELL_WORD = /(?:[^\s"'\\]|\\.|"(?:[^"\\]|\\.)*"|'[^']*')+/gs
const VARIABLE_FLAG = /^["']?--?var(-file)?(=|["']?$)/

/** The `-var` and `-var-file` flags that the environment gives a plan, still quoted, in the order in which Terraform reads them. */
export function variableArgsIn(env: NodeJS.ProcessEnv): string {
  const words = [env.TF_CLI_ARGS_plan, env.TF_CLI_ARGS].flatMap((args) => args?.match(SHELL_WORD) ?? [])
  const awaitsValue = (word = ''): boolean => VARIABLE_FLAG.test(word) && !word.includes('=')
  return words.filter((word, index) => VARIABLE_FLAG.test(word) || awaitsValue(words[index - 1])).join(' ')
}

/** Which commands take variables differs by product and release. One that refuses the flags has no use for them, and has done nothing. */
export function refusesVariables({ exitCode, stdout, stderr }: Outcome): boolean {
  return exitCode !== 0 && /flag provided but not defined:\s+-var/.test(stderr + stdout)
}
