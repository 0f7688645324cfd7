import { readFileSync } from 'node:fs'
import { encodeProvider } from '../../../core/schema/encode'
import type { SchemaStatus } from '../../../shared/state'
import { writeSchema, type ProviderVersion } from '../../store/schemas'

/** `store` is the file that holds it. */
export type FoundSchema = SchemaStatus & { store?: string }

/** The work of a thread that lasts for one schema, so that the memory which parsing takes goes with it. */
export class SchemaService {
  keep(store: string, provider: ProviderVersion, printed: string): void {
    writeSchema(store, provider, encodeProvider(readFileSync(printed, 'utf8'), provider.source))
  }
}
