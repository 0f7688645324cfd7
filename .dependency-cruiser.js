const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to })

/** The folders of src/core. Each imports only those in the rows above its own, types included. */
const CORE_ROWS = [
  ['base'],
  ['hcl'],
  ['config', 'data'],
  ['graph', 'plan'],
  ['results', 'secrets', 'eval'],
  ['model'],
  ['schema'],
  ['edits', 'language', 'roots'],
  ['explain'],
  ['findings', 'predict', 'values'],
  ['completion', 'impact'],
  ['downstream', 'fix', 'view'],
  ['refactor', 'report'],
  ['api'],
]

const coreOrder = CORE_ROWS.flatMap((row, index) =>
  row.map((folder) =>
    forbid(
      'core-order',
      'A folder of core imports only the rows above it.',
      { path: `^src/core/${folder}/` },
      { path: '^src/core/', pathNot: `^src/core/(${[folder, ...CORE_ROWS.slice(0, index).flat()].join('|')})/` },
    ),
  ),
)

/** The files of src/renderer/editor that load with the page. */
const WITHOUT_MONACO = '(DocumentNotices|EditorPane|documents?|editor|first-tabs|format|handle|line-pairs|page-storage|text-map)\\.'

export default {
  forbidden: [
    ...coreOrder,
    forbid(
      'core-has-rows',
      'Every file of core belongs to a row.',
      {},
      { path: '^src/core/', pathNot: `^src/core/(${CORE_ROWS.flat().join('|')})/` },
    ),
    forbid(
      'core-is-pure',
      'Core turns text into data and knows no other layer.',
      { path: '^src/core/' },
      { path: '^src/', pathNot: '^src/core/' },
    ),
    forbid(
      'no-node-outside-main',
      'Only the main process touches the machine, and the extension starts it.',
      { pathNot: '^src/(main/|extension/workbenches\\.ts$)' },
      { dependencyTypes: ['core'] },
    ),
    forbid(
      'extension-is-a-client',
      'The extension knows only what the language server adds to the protocol.',
      { path: '^src/extension/' },
      { path: '^src/', pathNot: '^src/(extension/|shared/lsp\\.ts$)' },
    ),
    forbid(
      'vscode-in-the-extension',
      'Only the extension runs inside VS Code.',
      { pathNot: '^src/extension/' },
      { path: '^src/extension/|(^|node_modules/(@types/)?)vscode(-languageclient)?(/|$)' },
    ),
    forbid(
      'shared-is-neutral',
      'The API may name only types from core.',
      { path: '^src/shared/' },
      { path: '^src/(main|preload|renderer)/' },
    ),
    forbid(
      'renderer-knows-the-api',
      'The renderer reaches its host through Backend.',
      { path: '^src/renderer/' },
      { path: '^src/(main|preload)/' },
    ),
    forbid(
      'monaco-loads-late',
      'The first picture must not wait for Monaco, so the rest of the page reaches it only through import().',
      { path: '^src/renderer/', pathNot: `^src/renderer/editor/(?!${WITHOUT_MONACO})` },
      {
        path: `(^|node_modules/)monaco-editor(/|$)|^src/renderer/editor/(?!${WITHOUT_MONACO})`,
        dependencyTypesNot: ['dynamic-import', 'type-only'],
      },
    ),
    forbid(
      'main-has-no-views',
      'The main process serves the API and no more.',
      { path: '^src/main/' },
      { path: '^src/(renderer|preload)/' },
    ),
    forbid(
      'preload-is-a-bridge',
      'A sandboxed preload can load only Electron.',
      { path: '^src/preload/' },
      { pathNot: '^src/(preload|shared)/|(^|/)electron(/|$)' },
    ),
    forbid(
      'electron-in-the-shell',
      'Importing Electron from plain Node starts a download.',
      { pathNot: '^src/(main/desktop|preload)/' },
      { path: '(^|node_modules/)electron(/|$)|^src/main/desktop/' },
    ),
    forbid(
      'one-terraform-runner',
      'Only src/main/terraform starts Terraform; the history starts Git, the launcher Electron, and the extension Whyform.',
      { pathNot: '^src/main/(terraform/|history/git\\.ts$|cli/electron\\.ts$)|^src/extension/workbenches\\.ts$' },
      { path: '^(node:)?child_process$|(^|node_modules/)execa(/|$)' },
    ),
    forbid(
      'no-cycles',
      'Data flows one way, except in the grammar and the evaluator, where expressions nest.',
      { pathNot: '^src/core/(hcl/(expression|template)\\.ts$|eval/)' },
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    preserveSymlinks: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
}
