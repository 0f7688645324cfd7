import { expect, test } from 'vitest'
import { escapeMarkdown } from '../../../src/core/report/editor/markdown'

test.each([
  ['module.app.aws_vpc.main (list, of 2) = "a-b/c"', 'module.app.aws_vpc.main (list, of 2) = "a-b/c"'],
  ['![a](b) <i> `c` *d* _e_ | &lt;', String.raw`!\[a\]\(b) \<i\> \`c\` \*d\* \_e\_ \| \&lt;`],
  ['https://a.example www.a.example me@a.example', String.raw`https\://a.example www\.a.example me\@a.example`],
  ['# a\n- b\n10. c\n===', '\\# a\n\\- b\n10\\. c\n\\==='],
])('a hover escapes only the syntax in %j', (text, escaped) => {
  expect(escapeMarkdown(text)).toBe(escaped)
})
