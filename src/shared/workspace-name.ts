export const WORKSPACE_NAME = /^[^\s/\\]+$/
export const WORKSPACE_NAME_RULE = 'A workspace name holds no spaces or slashes'
