import { languages } from 'monaco-editor/editor'

// Monaco's own JSON support brings a language server and its worker, which colours do not need.

const NUMBER = /-?\d+(\.\d+)?([eE][+-]?\d+)?/

const JSON_TOKENS: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/"(\\.|[^"\\])*"(?=\s*:)/, 'type'],
      [/"(\\.|[^"\\])*"?/, 'string'],
      [NUMBER, 'number'],
      [/\b(true|false|null)\b/, 'keyword'],
      [/[{}[\],:]/, 'delimiter'],
    ],
  },
}

/** The text may be in any language, so only what Terraform reads in it is coloured. */
const TEMPLATE_TOKENS: languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      [/\$\$\{|%%\{/, ''],
      [/[$%]\{~?/, 'keyword', '@expression'],
      [/[^$%]+/, ''],
    ],
    expression: [
      [/~?\}/, 'keyword', '@pop'],
      [/\{/, 'keyword', '@push'],
      [/"/, 'string', '@quoted'],
      [/(if|else|endif|for|in|endfor|true|false|null)(?![\w-])/, 'keyword'],
      [/[a-zA-Z_][\w-]*/, 'type'],
      [NUMBER, 'number'],
      [/\S/, 'delimiter'],
    ],
    quoted: [
      [/\\.|\$\$\{|%%\{/, 'string'],
      [/[$%]\{~?/, 'keyword', '@expression'],
      [/"/, 'string', '@pop'],
      [/./, 'string'],
    ],
  },
}

const PAIRS: languages.CharacterPair[] = [
  ['{', '}'],
  ['[', ']'],
]

export function registerGrammars(): void {
  languages.register({ id: 'json', extensions: ['.json'] })
  languages.setMonarchTokensProvider('json', JSON_TOKENS)
  languages.setLanguageConfiguration('json', { brackets: PAIRS })
  languages.register({ id: 'template', extensions: ['.tftpl', '.tpl', '.tmpl'] })
  languages.setMonarchTokensProvider('template', TEMPLATE_TOKENS)
}
