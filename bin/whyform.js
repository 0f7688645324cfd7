#!/usr/bin/env node
// CommonJS, because starting Node's ES module loader would slow every command.
const { tmpdir } = require('node:os')
const path = require('node:path')

// Node caches only the functions that a file's first run compiled, so each command has a cache of its own.
const command = /^[a-z]{1,10}$/.exec(process.argv[2] ?? '')?.[0] ?? 'other'
require('node:module').enableCompileCache?.(
  process.env.NODE_COMPILE_CACHE ?? path.join(tmpdir(), 'node-compile-cache', `whyform-${command}`),
)
require('../out/main/cli.cjs')
