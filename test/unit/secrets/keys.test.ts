import { expect, it } from 'vitest'
import { editsSince } from '../../../src/core/edits/compare'
import { Versions } from '../../../src/core/edits/versions'
import { wordsOf } from '../../../src/core/explain/edit-words'
import { memorySource, modelOf } from '../../support/model'

it('masks the keys of a sensitive value, but not the attributes that its type declares', () => {
  const model = modelOf({
    'main.tf': `variable "users" {
  type      = map(object({ role = string }))
  sensitive = true
  default   = { carol = { role = "guest" } }
}
variable "open" {}
locals { marked = sensitive({ dave = true }) }
output "shut" {
  sensitive = true
  value     = { erin = 1 }
}
`,
    'terraform.tfvars': 'users = {\n  alice = { role = "admin" }\n  "bob" = { role = "admin" }\n}\nopen = { zone = "a" }\n',
  })
  const stored = model.maskedSources().join('\n')
  expect(stored).not.toMatch(/alice|bob|carol|dave|erin/)
  expect(stored).toContain('(sensitive) = { role = (sensitive) }')
  expect(stored).toContain('open = { zone = "a" }')
})

it('masks the keys within a sensitive part of a data file', () => {
  const data = new Map([['d.yaml', 'users:\n  alice: admin\nzone: a\n']])
  const model = modelOf({ 'main.tf': 'locals { users = sensitive(yamldecode(file("d.yaml")).users) }', ...Object.fromEntries(data) })
  expect(new Map(model.maskedSources(data)).get('d.yaml')).toBe('users:\n  (sensitive): (sensitive)\nzone: a\n')
})

it('tells of an entry that comes or goes without its key', () => {
  const files = (entry) => ({
    'main.tf': 'variable "users" { sensitive = true }',
    'terraform.tfvars': `users = {\n  alice = "a"\n${entry}}\n`,
  })
  const titles = (before, after) => {
    const versions = new Versions(modelOf(files(after)))
    const edits = editsSince(versions, versions.modelOf(memorySource(files(before))), new Set())
    return edits.map((edit) => wordsOf(versions.today, edit).title)
  }
  expect(titles('  carol = "c"\n', '')).toEqual(['var.users loses a sensitive entry'])
  expect(titles('', '  carol = "c"\n')).toEqual(['var.users gains a sensitive entry'])
})
