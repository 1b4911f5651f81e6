export {
  createVault,
  type EntryKind,
  entryNamed,
  type NewEntry,
  type Vault,
  type VaultEntry,
  type VaultOptions,
  type VaultRecord,
} from './vault.ts'
