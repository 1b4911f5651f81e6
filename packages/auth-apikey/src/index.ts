export { type ApiKeyFetchOptions, apiKeyFetch } from './fetch.ts'
export { type Field, type SplitValues, splitValues, type ValueIssue } from './values.ts'
