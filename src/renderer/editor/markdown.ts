/** Monaco's hovers are Markdown, and the user's text must stay text. */
export const escapeMarkdown = (text: string): string => text.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&')
