import { diagnosticsIn } from '../../core/plan/messages'
import type { Problem } from '../../shared/api'
import { plainErrorsAsMessages } from './plain-errors'
import type { Outcome } from './process'

/** The first match wins. The wording is ours throughout, because Terraform's can quote a secret. */
const KNOWN_FAILURES: (Problem & { pattern: RegExp })[] = [
  {
    pattern:
      /^(Error: )?(Unclosed configuration block|Argument or block definition required|Invalid (expression|character|multi-line string|block definition|single-argument block definition)|Missing (newline after|expression|item separator|attribute separator|argument separator|key\/value separator)|Unterminated|Unbalanced parentheses|Invalid JSON)/m,
    code: 'syntax-error',
    title: 'The configuration has a syntax error',
    advice: 'Correct the place that the error names, then save.',
  },
  {
    pattern: /Unsupported (Terraform|OpenTofu) Core version/,
    code: 'wrong-version',
    title: 'The configuration’s required_version rules out this version',
    advice: 'Put a matching version on PATH, or set WHYFORM_TERRAFORM to one.',
    remedy: 'settings',
  },
  {
    pattern: /Saving a generated plan is currently not supported|Saved plans not (allowed|supported)|does not support saving/i,
    code: 'cannot-save-plan',
    title: 'This backend cannot save a plan',
    advice: 'It plans remotely. Set the workspace’s execution mode to local, or give a run’s JSON plan to `whyform why --plan`.',
  },
  {
    pattern: /read unredacted JSON plan data/,
    code: 'needs-admin',
    title: 'The remote run was planned, but reading its plan needs admin rights on the workspace',
    advice:
      'Discard the saved run there. Then get those rights, set the execution mode to local, or give an admin’s JSON plan to `whyform why --plan`.',
  },
  {
    pattern: /Insufficient rights to generate a plan/,
    code: 'needs-plan-rights',
    title: 'Your token may not plan in this workspace',
    advice: 'Ask for plan permission on it, or log in with another token.',
  },
  {
    pattern: /decryption failed|is encrypted and (can ?not|requires)/,
    code: 'cannot-decrypt',
    title: 'The state or plan cannot be decrypted',
    advice: 'Give the key that encrypted it: by -var, a var file, a TF_VAR_ variable or TF_ENCRYPTION.',
    remedy: 'settings',
  },
  {
    pattern:
      /no valid credential sources|NoCredentialProviders|failed to refresh cached (credentials|SSO token)|ExpiredToken|InvalidClientTokenId|failed to get shared config profile|could not find default credentials|No credentials loaded|invalid_grant|az login|building (AzureRM Client|account)|Required token could not be found|requires auth|invalid auth|401 Unauthorized/i,
    code: 'missing-credentials',
    title: 'Credentials for a provider or the backend are missing or have expired',
    advice: 'Sign in as you would before planning in a terminal, then plan again. Restart Whyform if they come from environment variables.',
    remedy: 'plan',
  },
  {
    pattern:
      /Module not installed|Module source has changed|Module version requirements have changed|Inconsistent dependency lock file|Required plugins are not installed|initialization required|Backend configuration (block has )?changed|Missing required provider|run:?\s+["`]?(terraform|tofu) init/i,
    code: 'not-initialised',
    title: 'This root module needs to be initialised',
    advice: 'Run init to install its providers and modules and to set up its backend.',
    remedy: 'init',
  },
  {
    pattern: /Failed to read variables file/,
    code: 'missing-var-file',
    title: 'A variables file cannot be read',
    advice: 'Check the var files that are chosen for this root module.',
    remedy: 'settings',
  },
]

const UNSET_VARIABLE = /root module input variable "([^"\n]+)" is not set|Failed to request input from user for variable var\.([\w-]+)/g

function missingVariables(text: string): Problem | undefined {
  const names = [...new Set(Array.from(text.matchAll(UNSET_VARIABLE), ([, late, early]) => `var.${late ?? early}`))]
  if (names.length === 0) return undefined
  return {
    code: 'missing-variable',
    title: `No value is set for ${names.join(', ')}`,
    advice: 'Choose a var file, add the value to terraform.tfvars, or set a TF_VAR_ environment variable.',
    remedy: 'settings',
  }
}

/** Names the cause of a failed command. `command` is as the user would type it, such as `terraform plan`. */
export function classifyFailure(command: string, outcome: Outcome): Problem {
  const errors = diagnosticsIn(outcome.stdout + plainErrorsAsMessages(outcome, {}), '.').filter(({ severity }) => severity === 'error')
  const text = [...errors.map(({ summary, detail }) => `${summary}\n${detail}`), outcome.stderr].join('\n')
  // Init's own errors often end by advising init.
  const known = KNOWN_FAILURES.find(({ pattern, remedy }) => pattern.test(text) && !(remedy === 'init' && command.endsWith(' init')))
  if (known) {
    const { pattern: _pattern, ...problem } = known
    return problem
  }
  if (outcome.exitCode === 1 && (errors.length > 0 || /^Error/m.test(outcome.stderr))) {
    return (
      missingVariables(text) ?? {
        code: 'terraform-error',
        title: `${command} reported ${errors.length > 1 ? `${errors.length} errors` : 'an error'}`,
        advice: 'Its output has the details. Correct the cause, then try again.',
      }
    )
  }
  return {
    code: 'terraform-crashed',
    title: `${command} ${outcome.ending}`,
    advice: `Try again. If it keeps happening, run ${command} in a terminal to see all that it prints.`,
    remedy: 'plan',
  }
}

export function unreadableOutput(command: string): Problem {
  return {
    code: 'terraform-garbled',
    title: `${command} printed something that Whyform cannot read`,
    advice: 'If the program is a wrapper that adds its own output, set WHYFORM_TERRAFORM to the real one.',
    remedy: 'plan',
  }
}
