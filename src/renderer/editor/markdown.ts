/** Monaco's hovers are Markdown, and the user's text must stay text. */
export const escapeMarkdown = (text: string): string => text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&')

/** The fence is longer than any that the text holds. */
export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1)
  return `${fence}hcl\n${text}\n${fence}`
}
