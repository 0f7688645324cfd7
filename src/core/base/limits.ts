/** Levels of nested blocks, brackets and chained operators in one file. */
export const MAX_NESTING = 400
/** Levels of module calls. */
export const MAX_MODULE_DEPTH = 64
/** Module calls in one root module, counted through every caller. */
export const MAX_MODULES = 50_000
/** Resource instances in one plan. */
export const MAX_INSTANCES = 500_000
/** Syntax errors reported for one file. */
export const MAX_SYNTAX_ERRORS = 100
