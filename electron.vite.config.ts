import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

/** For scripts/notices.js. */
const license = { fileName: 'licenses.json' }

export default defineConfig({
  main: {
    build: {
      target: 'node20',
      minify: true,
      license,
      rollupOptions: {
        input: {
          cli: 'src/main/cli/index.ts',
          desktop: 'src/main/desktop/index.ts',
          'analysis-worker': 'src/main/workbench/analysis-worker.ts',
        },
        // ws uses these native speed-ups only when it can require them; bundled, they would become empty stubs.
        external: ['bufferutil', 'utf-8-validate'],
        // Importing a built-in module as ESM loads all its lazy parts, which slows the start of every command.
        output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
      },
    },
  },
  // A sandboxed preload must be one CommonJS file.
  preload: { build: { rollupOptions: { output: { format: 'cjs' } } } },
  renderer: {
    plugins: [react()],
    // Monaco is large, and is loaded from this machine.
    build: { minify: true, license, chunkSizeWarningLimit: 6000 },
    worker: { rollupOptions: { output: { name: 'worker' } } },
  },
})
