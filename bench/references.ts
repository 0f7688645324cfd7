import path from 'node:path'
import { writeFiles } from './workspace.ts'

/** A module of `count` resources, each of which misspells another name, so that both the references and the names to suggest grow. */
export function writeMisspelled(scratch: string, count: number): string {
  const dir = path.join(scratch, String(count))
  const block = (_: unknown, index: number): string =>
    `resource "terraform_data" "server_${index}" {\n  input = terraform_data.sever_${index}.id\n}\n`
  writeFiles(new Map([['main.tf', Array.from({ length: count }, block).join('\n')]]), dir)
  return dir
}
