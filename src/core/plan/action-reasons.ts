import type { InstanceChange } from './types'

export const CHECK_REASON = 'inside a check block'
export const REQUEST_REASON = 'requested with -replace'

const REASONS = new Map(
  Object.entries({
    replace_because_cannot_update: 'cannot be updated in place',
    replace_because_tainted: 'tainted',
    replace_by_request: REQUEST_REASON,
    replace_by_triggers: 'replace_triggered_by',
    delete_because_no_resource_config: 'not in the configuration',
    delete_because_wrong_repetition: 'its kind of key changed',
    delete_because_count_index: 'index out of range for count',
    delete_because_each_key: 'key not in for_each',
    delete_because_no_module: 'its module is not in the configuration',
    delete_because_no_move_target: 'moved to a block that does not exist',
    delete_because_enabled_false: 'enabled is false',
    forgot_because_lifecycle_destroy_in_state: 'destroy is false',
    forgot_because_lifecycle_destroy_in_config: 'destroy is false',
    read_because_config_unknown: 'arguments not yet known',
    read_because_dependency_pending: 'a dependency has changes pending',
    read_because_check_nested: CHECK_REASON,
  }),
)

/** The reasons of a replacement that somebody asked for. */
export const FORCED_REASONS = new Set([REASONS.get('replace_because_tainted'), REQUEST_REASON])

/** Terraform's `action_reason` in plain words. */
export function terraformReason({ reason }: InstanceChange): string | undefined {
  return reason && (REASONS.get(reason) ?? reason.replaceAll('_', ' '))
}
