import { languages, type TextDocument } from 'vscode'

const filesLike = (pattern: string): { scheme: string; pattern: string } => ({ scheme: 'file', pattern })

/** By name, not by language: that is `terraform`, `opentofu` or plain text, depending on which other extension is installed. */
export const CONFIGURATION = [filesLike('**/*.{tf,tofu,tfvars}'), filesLike('**/*.{tf,tofu,tfvars}.json')]

/** What a root may read with `file()` or `templatefile()`. The server passes over those that none does. */
export const DATA_FILES = [filesLike('**/*.{yaml,yml,json,csv,tftpl,tpl,tmpl}')]

export const isConfiguration = (document: TextDocument): boolean => languages.match(CONFIGURATION, document) > 0
