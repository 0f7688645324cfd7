import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: {
      target: 'node20',
      minify: true,
      rollupOptions: {
        input: { cli: 'src/main/cli/index.ts' },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  renderer: { plugins: [react()], build: { minify: true } },
})
