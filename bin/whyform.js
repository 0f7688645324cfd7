#!/usr/bin/env node
// CommonJS, because starting Node's ES module loader would slow every command.
require('node:module').enableCompileCache?.()
require('../out/main/cli.cjs')
