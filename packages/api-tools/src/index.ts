export type {
  Api,
  ApiInfo,
  Format,
  OpenedOperation,
  OpenOptions,
  Operation,
  ReadPart,
  Siblings,
  SignIn,
  Source,
} from './api.ts'
export { withoutSharedPath } from './base-url.ts'
export { type CheckedApi, credentialChecksOf, type Probe } from './credential-checks.ts'
export { isGraphqlRefusal } from './graphql/refusal.ts'
export { openOperation } from './open.ts'
export { MAX_DESCRIPTION_BYTES } from './read/limits.ts'
export { readApi } from './read/read-api.ts'
export { authConfigOf, formatSignIn, parseSignIn, type SignInForm } from './sign-in.ts'
export { type ToolsOptions, toolsOf } from './tools.ts'
