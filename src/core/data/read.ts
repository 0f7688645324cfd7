import { rememberingTexts } from '../base/recent'
import { parseCsv } from './csv'
import { parseJson } from './json'
import { parseYaml } from './yaml'

export const readYaml = rememberingTexts(parseYaml)
export const readJson = rememberingTexts(parseJson)
export const readCsv = rememberingTexts(parseCsv)
