// Joins the licences that the bundler collected into one file, which ships with the package and the installers.
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { projectDir, SetupError } from './setup/programs.js'

const read = (file) => readFileSync(path.join(projectDir, file), 'utf8')

const INTRODUCTION = `# Third-party notices

Whyform includes the software below. The source of each is in the npm package of that name and version. The Eclipse Layout Kernel, in
elkjs, is used unmodified under the Eclipse Public License 2.0, and its source is at https://github.com/eclipse-elk/elk.

The installers also hold Electron and Chromium, whose licences are beside the program. Terraform and OpenTofu are not included.`

function sectionOf({ name, version, identifier, text }) {
  if (!identifier && !text) throw new SetupError(`${name} is bundled, and states no licence.`)
  const vendored = name === 'monaco-editor' ? read('node_modules/monaco-editor/ThirdPartyNotices.txt') : undefined
  const texts = [text ?? 'The package holds no licence text.', vendored]
    .filter(Boolean)
    .map((each) => `\`\`\`\`text\n${each.trim()}\n\`\`\`\``)
  return [`## ${name} ${version}${identifier ? ` (${identifier})` : ''}`, ...texts].join('\n\n')
}

/** @param {object[]} packages */
export const noticesOf = (packages) => `${[INTRODUCTION, ...[...new Set(packages.map(sectionOf))].sort()].join('\n\n')}\n`

export function writeNotices() {
  const lists = ['out/main/licenses.json', 'out/renderer/licenses.json']
  const { name, version, license } = JSON.parse(read('node_modules/better-sqlite3/package.json'))
  const packages = [
    { name, version, identifier: license, text: read('node_modules/better-sqlite3/LICENSE') },
    ...lists.flatMap((list) => JSON.parse(read(list))),
  ]
  writeFileSync(path.join(projectDir, 'out/THIRD-PARTY-NOTICES.md'), noticesOf(packages))
  for (const list of lists) rmSync(path.join(projectDir, list))
}
