#!/usr/bin/env node
import module from 'node:module'

module.enableCompileCache?.()
module.createRequire(import.meta.url)('../out/main/cli.cjs')
