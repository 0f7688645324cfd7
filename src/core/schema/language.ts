import type { AttributeSchema, BlockSchema, NestedBlock } from './types'

type Attributes = Record<string, AttributeSchema>
type Blocks = Record<string, NestedBlock>

const optional = (type: string, description: string): AttributeSchema => ({ type, description, optional: true, meta: true })
const required = (type: string, description: string): AttributeSchema => ({ type, description, required: true, meta: true })

function body(description: string, attributes: Attributes = {}, blocks: Blocks = {}): BlockSchema {
  return { description, grows: true, attributes: new Map(Object.entries(attributes)), blocks: new Map(Object.entries(blocks)) }
}

const open = (schema: BlockSchema): BlockSchema => ({ ...schema, open: true })
const many = (schema: BlockSchema, ...labels: string[]): NestedBlock => ({ nesting: 'list', minItems: 0, labels, meta: true, schema })
const one = (schema: BlockSchema, ...labels: string[]): NestedBlock => ({ ...many(schema, ...labels), nesting: 'single', maxItems: 1 })

const count = optional('number', 'Makes this many instances, told apart by count.index.')
const for_each = optional('map or set(string)', 'Makes one instance for each element, told apart by each.key.')
const depends_on = optional('list of addresses', 'Waits for these blocks, though none of their values is used.')
const provider = optional('provider', 'The provider configuration to use in place of the default one, such as aws.west.')

const CONDITION: Attributes = {
  condition: required('bool', 'Must be true.'),
  error_message: required('string', 'What to say when the condition is false.'),
}
const precondition = many(body('A condition that is checked before the block is evaluated.', CONDITION))
const postcondition = many(body('A condition on the result, which it reads as self.', CONDITION))

const READ_LIFECYCLE = one(body('Conditions on this block.', {}, { precondition, postcondition }))
const LIFECYCLE = one(
  body(
    'Changes how this resource is created, updated and destroyed.',
    {
      create_before_destroy: optional('bool', 'In a replacement, creates the new object before destroying the old one.'),
      prevent_destroy: optional('bool', 'Fails any plan that would destroy the object while this block exists.'),
      ignore_changes: optional('list of attributes, or all', 'Plans no update when only these attributes differ.'),
      replace_triggered_by: optional('list of addresses', 'Replaces the object when one of these resources or attributes changes.'),
    },
    {
      precondition,
      postcondition,
      action_trigger: many(
        body('Runs actions when the resource is created or updated.', {
          events: required('list of events', 'When to run, such as after_create.'),
          actions: required('list of addresses', 'The actions to run, in order.'),
          condition: optional('bool', 'Runs them only when this is true.'),
        }),
      ),
    },
  ),
)

const connection = one(
  open(
    body('How provisioners reach the remote machine.', {
      type: optional('string', 'ssh, the default, or winrm.'),
      host: optional('string', 'The address to connect to.'),
      port: optional('number', 'The port to connect to.'),
      user: optional('string', 'The user to log in as.'),
      password: optional('string', 'That user’s password.'),
      private_key: optional('string', 'The contents of an SSH key.'),
      timeout: optional('string', 'How long to wait for the connection, such as 5m.'),
    }),
  ),
)

const provisioner = many(
  open(
    body(
      'Runs a command or copies files after the object is created, or before it is destroyed.',
      {
        when: optional('create or destroy', 'When to run. The default is create.'),
        on_failure: optional('fail or continue', 'What a failure does to the apply. The default is fail.'),
      },
      { connection },
    ),
  ),
  'type',
)

/** The arguments of the built-in provisioners, by type. */
export const PROVISIONERS = new Map<string, BlockSchema>(
  Object.entries({
    'local-exec': body('Runs a command on the machine that runs Terraform.', {
      command: required('string', 'The command to run.'),
      working_dir: optional('string', 'The folder to run it in.'),
      interpreter: optional('list(string)', 'The program and arguments to which the command is passed.'),
      environment: optional('map(string)', 'Further environment variables.'),
      quiet: optional('bool', 'Keeps the command itself out of the output.'),
    }),
    'remote-exec': body('Runs commands on the remote machine.', {
      inline: optional('list(string)', 'The commands to run.'),
      script: optional('string', 'A local script to copy and run.'),
      scripts: optional('list(string)', 'Local scripts to copy and run, in order.'),
    }),
    file: body('Copies a file or folder to the remote machine.', {
      source: optional('string', 'The local file or folder.'),
      content: optional('string', 'The text to write, in place of a source.'),
      destination: required('string', 'The path on the remote machine.'),
    }),
  }),
)

const READS = { count, for_each, depends_on, provider }
const data = many(
  open(body('Reads something that this configuration does not manage.', READS, { lifecycle: READ_LIFECYCLE })),
  'type',
  'name',
)

const SETTINGS = body(
  'Settings of Terraform itself.',
  { required_version: optional('string', 'The versions of Terraform that may run this module.') },
  {
    required_providers: one(open(body('The source and versions of each provider, by its local name.'))),
    backend: one(open(body('Where the state is kept.')), 'type'),
    cloud: one(
      body(
        'Keeps the state, and may run plans, in HCP Terraform or Terraform Enterprise.',
        {
          organization: optional('string', 'The organization that holds the workspaces.'),
          hostname: optional('string', 'The host to use in place of app.terraform.io.'),
          token: optional('string', 'The token to log in with.'),
        },
        {
          workspaces: one(
            body('Which workspaces to use.', {
              name: optional('string', 'One workspace.'),
              tags: optional('set(string) or map(string)', 'The workspaces that have these tags.'),
              project: optional('string', 'The project that holds them.'),
            }),
          ),
        },
      ),
    ),
    provider_meta: many(open(body('Data that this module hands to a provider.')), 'provider'),
  },
)

/** A configuration file. The bodies that a provider or a module completes are open here, and hold only the meta-arguments. */
export const FILE: BlockSchema = body(
  '',
  {},
  {
    resource: many(
      open(body('An object that Terraform creates, updates and destroys.', READS, { lifecycle: LIFECYCLE, provisioner, connection })),
      'type',
      'name',
    ),
    data,
    ephemeral: many(
      open(body('A value that is opened for one run, and kept in neither plan nor state.', READS, { lifecycle: READ_LIFECYCLE })),
      'type',
      'name',
    ),
    action: many(
      body(
        'An operation that a provider runs when it is triggered.',
        { count, for_each, provider },
        { config: one(open(body('The action’s own arguments.'))) },
      ),
      'type',
      'name',
    ),
    module: many(
      open(
        body('Calls another folder of configuration.', {
          source: required('string', 'A local path, a registry address or a URL.'),
          version: optional('string', 'The versions to accept, for a module from a registry.'),
          providers: optional('map of providers', 'The provider configurations to pass in, by the module’s names for them.'),
          count,
          for_each,
          depends_on,
        }),
      ),
      'name',
    ),
    variable: many(
      body(
        'An input of this module, read as var.NAME.',
        {
          type: optional('type', 'The type that a value is converted to.'),
          default: optional('any', 'The value when none is given. Without it, the variable is required.'),
          description: optional('string', 'What the variable is for.'),
          sensitive: optional('bool', 'Hides the value, and all that is derived from it, in plans.'),
          nullable: optional('bool', 'When false, null is replaced by the default.'),
          ephemeral: optional('bool', 'Keeps the value out of plan and state.'),
        },
        { validation: many(body('A condition that the value must meet.', CONDITION)) },
      ),
      'name',
    ),
    output: many(
      body(
        'A value that this module gives to its caller.',
        {
          value: required('any', 'The value to give.'),
          description: optional('string', 'What the output is for.'),
          sensitive: optional('bool', 'Hides the value in plans.'),
          ephemeral: optional('bool', 'Keeps the value out of plan and state.'),
          depends_on,
        },
        { precondition },
      ),
      'name',
    ),
    provider: many(
      open(
        body('Configures a provider.', {
          alias: optional('string', 'Names a further configuration of the same provider.'),
          version: { ...optional('string', 'The versions to accept. It belongs in required_providers.'), deprecated: true },
        }),
      ),
      'name',
    ),
    locals: many(open(body('Named values, read as local.NAME.'))),
    terraform: many(SETTINGS),
    moved: many(
      body('Gives an object in the state a new address, without replacing it.', {
        from: required('address', 'The old address.'),
        to: required('address', 'The new address.'),
      }),
    ),
    removed: many(
      body(
        'Says what becomes of an object whose block was deleted.',
        { from: required('address', 'The address that it had.') },
        {
          lifecycle: one(
            body('What to do with the object.', { destroy: optional('bool', 'When false, it is only dropped from the state.') }),
          ),
          provisioner,
          connection,
        },
      ),
    ),
    import: many(
      body('Brings an existing object into the state.', {
        to: required('address', 'The resource instance that will manage it.'),
        id: optional('string', 'The provider’s ID for the object.'),
        identity: optional('object', 'The attributes that identify the object, in place of an ID.'),
        for_each,
        provider,
      }),
    ),
    check: many(
      body('Conditions that warn, and never stop a run.', {}, { data, assert: many(body('A condition that should hold.', CONDITION)) }),
      'name',
    ),
  },
)

/** What only OpenTofu has, by the types of the blocks that lead to it. */
export const TOFU_ONLY = new Map<string, BlockSchema>([
  ...['resource', 'data', 'ephemeral'].map((kind): [string, BlockSchema] => [
    `${kind}.lifecycle`,
    body('', { enabled: optional('bool', 'When false, the block has no instance.') }),
  ]),
  [
    'module',
    body('', {}, { lifecycle: one(body('Whether the module is called.', { enabled: optional('bool', 'When false, it is not.') })) }),
  ],
  ['provider', body('', { for_each })],
  ['terraform', body('', {}, { encryption: one(open(body('Encrypts state and plan files.'))) })],
])

/** A `dynamic` block that makes blocks with this body. */
export function dynamicOf(content: BlockSchema): BlockSchema {
  return body(
    'Makes one nested block for each element of a collection.',
    {
      for_each: required('collection', 'One block is made for each element.'),
      iterator: optional('name', 'What to call the element in content. The default is the block’s label.'),
      labels: optional('list(string)', 'The labels of each block that is made.'),
    },
    { content: { ...one(content), minItems: 1 } },
  )
}

/** A body of which nothing is known. */
export const UNKNOWN_BODY: BlockSchema = { attributes: new Map(), blocks: new Map(), open: true }
