import type { AttributeSchema, BlockSchema } from './types'

/** It is part of Terraform, so no lock file names it. */
export const BUILT_IN_SOURCE = 'terraform.io/builtin/terraform'

function body(description: string, attributes: Record<string, AttributeSchema>): BlockSchema {
  return { description, attributes: new Map(Object.entries(attributes)), blocks: new Map(), grows: true }
}

export const BUILT_IN_TYPES = [
  {
    kind: 'resource',
    type: 'terraform_data',
    schema: body('Keeps a value in the state, and manages nothing.', {
      input: { type: 'any', optional: true, description: 'The value to keep.' },
      triggers_replace: { type: 'any', optional: true, description: 'A change to this value replaces the resource.' },
      output: { type: 'any', computed: true, description: 'The input, once it has been applied.' },
      id: { type: 'string', computed: true, description: 'Random, and new after each replacement.' },
    }),
  },
  {
    kind: 'data',
    type: 'terraform_remote_state',
    schema: body('Reads the outputs of another root module from its state.', {
      backend: { type: 'string', required: true, description: 'The type of backend, such as s3 or local.' },
      config: { type: 'any', optional: true, description: 'That backend’s settings.' },
      workspace: { type: 'string', optional: true, description: 'The workspace to read.' },
      defaults: { type: 'any', optional: true, description: 'Values for the outputs that the state lacks.' },
      outputs: { type: 'any', computed: true, description: 'The other root module’s outputs.' },
    }),
  },
]
