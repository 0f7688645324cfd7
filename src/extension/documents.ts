import { languages, type TextDocument } from 'vscode'

const filesLike = (pattern: string): { scheme: string; pattern: string } => ({ scheme: 'file', pattern })

/** By name, not by language: that is `terraform`, `opentofu` or plain text, depending on which other extension is installed. */
const CONFIGURATION = [filesLike('**/*.{tf,tofu,tfvars}'), filesLike('**/*.{tf,tofu,tfvars}.json')]

export const SERVED_DOCUMENTS = CONFIGURATION

export const isConfiguration = (document: TextDocument): boolean => languages.match(CONFIGURATION, document) > 0
