export type { SettingsFile } from './entries.ts'
export { importServers } from './import.ts'
