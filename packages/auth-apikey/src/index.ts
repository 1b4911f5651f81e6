export {
  type ApiKeyFetchOptions,
  apiKeyFetch,
  apiKeyHeaders,
  apiKeySecrets,
  bareKey,
  type KeyPlace,
} from './fetch.ts'
export { type Field, type SplitValues, splitValues, type ValueIssue } from './values.ts'
