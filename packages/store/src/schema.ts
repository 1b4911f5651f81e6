import type {
  ActivitySeriesTable,
  ActivityTable,
  ActivityTalliesTable,
} from './repositories/activity/tables.ts'
import type { ConnectionsTable } from './repositories/connections.ts'
import type { DefinitionsTable } from './repositories/definitions.ts'
import type { GrantsTable } from './repositories/grants.ts'
import type { JotFilesTable, JotsTable } from './repositories/jots.ts'
import type { ApiKeysTable } from './repositories/keys.ts'
import type { LeasesTable } from './repositories/leases.ts'
import type { RecordsTable } from './repositories/records.ts'
import type { ResultChunksTable, ResultsTable } from './repositories/results.ts'
import type { UsersTable } from './repositories/users.ts'

export interface Tables {
  migrations: { name: string }
  sealing_keys: { id: string }
  users: UsersTable
  api_keys: ApiKeysTable
  grants: GrantsTable
  connections: ConnectionsTable
  results: ResultsTable
  result_chunks: ResultChunksTable
  leases: LeasesTable
  records: RecordsTable
  definitions: DefinitionsTable
  jots: JotsTable
  jot_files: JotFilesTable
  activity: ActivityTable
  activity_series: ActivitySeriesTable
  activity_tallies: ActivityTalliesTable
}

/** Tables whose rows are of no use from `expires_at` on. Results are too, but are deleted in steps. */
export const SWEPT_TABLES = ['grants', 'leases', 'records'] as const

/** Every sealed column, and the columns of its row that a value is bound to. */
export const SEALED_COLUMNS = {
  'connections.secret': ['user_id', 'integration', 'account'],
  'result_chunks.text': ['user_id', 'id', 'start'],
  'records.value': ['user_id', 'kind', 'id'],
  'definitions.spec': ['user_id', 'id', 'kind'],
  'jot_files.content': ['user_id', 'jot', 'path'],
} as const satisfies {
  [Table in keyof Tables as `${Table}.${keyof Tables[Table] & string}`]?: (keyof Tables[Table])[]
}

export type SealedColumn = keyof typeof SEALED_COLUMNS
