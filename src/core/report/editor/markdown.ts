import type { Hover } from '../../results/answers'

/** Markup anywhere, what would become a link, and what starts a list or heading. A link's label loses the escapes of its brackets. */
const SYNTAX = /[\\`*[\]<>&|~$#@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])\(|:(?=\/\/)|(?<=www)\.|(?<=^\s*)[-+=]|(?<=^\s*\d+)[.)]/gimu

/** Hovers are Markdown, and the user's text must stay text. Terminal editors show the backslashes, so there are no needless ones. */
export const escapeMarkdown = (text: string): string => text.replaceAll(SYNTAX, '\\$&')

/** The fence is longer than any that the text holds. */
export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1)
  return `${fence}hcl\n${text}\n${fence}`
}

/** The paragraphs that say what a name is. */
export function hoverMarkdown({ title, description = '', facts }: Hover): string[] {
  const lines = facts.map(({ label, text }) => `*${escapeMarkdown(label)}:* ${escapeMarkdown(text)}`)
  return [`**${escapeMarkdown(title)}**`, escapeMarkdown(description), lines.join('  \n')].filter(Boolean)
}
