export {
  createVault,
  type EntryKind,
  type NewEntry,
  type Vault,
  type VaultEntry,
  type VaultOptions,
  type VaultRecord,
} from './vault.ts'
