// Packs the VS Code extension, with the built command line inside it, into the folder that is given.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { createVSIX } from '@vscode/vsce'
import { build } from 'vite'
import project from '../package.json' with { type: 'json' }
import manifest from '../src/extension/manifest.json' with { type: 'json' }
import { LSP_FEATURES } from '../src/shared/lsp.ts'
import { noticesOf } from './notices.js'

const SQLITE = ['package.json', 'lib', 'prebuilds'].map((part) => `node_modules/better-sqlite3/${part}`)
const SERVER = ['bin', 'out/main', 'out/renderer', 'out/THIRD-PARTY-NOTICES.md', 'resources/examples', ...SQLITE]
const ASSETS = ['LICENSE', 'resources/icon.png', 'src/extension/view.svg', 'src/extension/README.md']

async function bundle(outDir: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true },
    build: {
      ssr: 'src/extension/index.ts',
      outDir,
      emptyOutDir: false,
      target: 'node22',
      minify: true,
      license: { fileName: 'licenses.json' },
      rollupOptions: { external: ['vscode'], output: { format: 'cjs', entryFileNames: 'extension.cjs' } },
    },
  })
  const licences = path.join(outDir, 'licenses.json')
  writeFileSync(path.join(outDir, 'THIRD-PARTY-NOTICES.md'), noticesOf(JSON.parse(readFileSync(licences, 'utf8'))))
  rmSync(licences)
}

Object.assign(manifest.contributes.configuration.properties['whyform.features'], {
  properties: Object.fromEntries(LSP_FEATURES.map((name) => [name, { type: 'boolean', default: true }])),
})

const packagePath = path.resolve(process.argv[2]!, `whyform-${project.version}.vsix`)
const staged = mkdtempSync(path.join(tmpdir(), 'whyform-extension-'))
try {
  await bundle(staged)
  for (const file of ASSETS) cpSync(file, path.join(staged, path.basename(file)))
  for (const part of SERVER) cpSync(part, path.join(staged, 'server', part), { recursive: true })
  writeFileSync(path.join(staged, 'package.json'), JSON.stringify({ ...manifest, version: project.version }, null, 2))
  writeFileSync(path.join(staged, '.vscodeignore'), '')
  mkdirSync(path.dirname(packagePath), { recursive: true })
  await createVSIX({ cwd: staged, packagePath, dependencies: false, allowMissingRepository: true })
} finally {
  rmSync(staged, { recursive: true })
}
