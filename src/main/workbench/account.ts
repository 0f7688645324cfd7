import { randomUUID } from 'node:crypto'

/** Variables that choose an account, region or cluster, and whose values are names or paths. */
const SELECTORS = [
  /^AWS_((DEFAULT_)?(PROFILE|REGION)|ROLE_ARN|(CONFIG|SHARED_CREDENTIALS|WEB_IDENTITY_TOKEN)_FILE)$/,
  /^(GOOGLE|GCLOUD|GOOGLE_CLOUD)_(PROJECT|REGION|ZONE|BILLING_PROJECT|IMPERSONATE_SERVICE_ACCOUNT|APPLICATION_CREDENTIALS)$/,
  /^CLOUDSDK_(CONFIG|ACTIVE_CONFIG_NAME|CORE_(PROJECT|ACCOUNT)|COMPUTE_(REGION|ZONE))$/,
  /^(ARM|AZURE)_((SUBSCRIPTION|TENANT|CLIENT)_ID|ENVIRONMENT|CONFIG_DIR)$/,
  /^KUBE(CONFIG|_CONFIG_PATHS?|_CTX(_CLUSTER|_AUTH_INFO)?)$/,
  /^TF_CLOUD_(ORGANIZATION|HOSTNAME|PROJECT)$/,
  /^(GITHUB_OWNER|(VAULT|CONSUL|NOMAD)_NAMESPACE|OS_(CLOUD|REGION_NAME|PROJECT_(ID|NAME))|(ALICLOUD|OCI|DATABRICKS|SNOWFLAKE)_\w*(PROFILE|REGION))$/,
]

const PROVIDER =
  /^(AWS|GOOGLE|GCLOUD|CLOUDSDK|ARM|AZURE|KUBE|TF_TOKEN|TF_HTTP|TFE|VAULT|CONSUL|NOMAD|GITHUB|GITLAB|CLOUDFLARE|DIGITALOCEAN|HCLOUD|LINODE|OS|OCI|ALICLOUD|DATABRICKS|SNOWFLAKE|DD|DATADOG|PG)_/
/** An address is among them because it can hold a password. */
const CREDENTIAL = /TOKEN|SECRET|PASSWORD|CREDENTIALS|_KEY|KEYFILE|ENDPOINT|_ADDR|_HOST$|CONN_STR/

export interface Account {
  /** Sorted by name. */
  selectors: [name: string, value: string][]
  /** Credentials choose an account too, but not even a digest of them is kept. This stands for them, and is new at each launch. */
  launch?: string
}

const accounts = new WeakMap<NodeJS.ProcessEnv, Account>()

/** What in the environment decides whose infrastructure a plan is of. It is safe to store. */
export function accountOf(env: NodeJS.ProcessEnv): Account {
  const variables = Object.keys(env)
    .sort()
    .flatMap((name): Account['selectors'] => (env[name] ? [[name, env[name]]] : []))
  const selectors = variables.filter(([name]) => SELECTORS.some((pattern) => pattern.test(name)))
  const hasCredentials = variables.some((each) => !selectors.includes(each) && PROVIDER.test(each[0]) && CREDENTIAL.test(each[0]))
  const account = { selectors, launch: hasCredentials ? (accounts.get(env)?.launch ?? randomUUID()) : undefined }
  accounts.set(env, account)
  return account
}
