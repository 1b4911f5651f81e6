export {
  ExactNumber,
  type Form,
  type FormField,
  type PageForms,
  parseJson,
  readForms,
  stringifyJson,
} from '@workbench/common'
export { base64Body, type Content, joinBody, multipartBody, type StreamedBody } from './api/body.ts'
export { boundedParse } from './api/bounded.ts'
export { type Api, type ApiOptions, defineApi, type Target } from './api/client.ts'
export { type CloneUrlRequest, cloneUrl, isCloneUrl } from './api/clone-url.ts'
export { requireChange, timeArg } from './api/common-args.ts'
export { type Reply, throwIfFailed } from './api/failure.ts'
export {
  type Download,
  type FilePage,
  fileContent,
  fileNameOf,
  pageOfFile,
} from './api/file-content.ts'
export {
  type Chunks,
  type FileHost,
  type FileRef,
  fileArg,
  type NewFile,
  type OpenedFile,
  openFile,
  type SavedFile,
  saveFile,
  wantsFile,
  withFiles,
} from './api/files.ts'
export { type ImageResult, image, isImageType, MAX_IMAGE_BYTES } from './api/image.ts'
export { excerpt, pageFromStart, pageOfLog, textPageArgs } from './api/long-text.ts'
export {
  nextLink,
  numericCursor,
  type Page,
  type PageRequest,
  pageArgs,
  slicePage,
  urlPaging,
} from './api/paging.ts'
export { parseAside } from './api/parse-aside.ts'
export { type Path, path, segments } from './api/path.ts'
export { type Progress, reportProgress, withProgress } from './api/progress.ts'
export { isOverride, type Params, type RequestOptions } from './api/request.ts'
export { csrfToken, type SessionEnd, sessionEnded, sessionEndOf } from './api/session.ts'
export { ToolError } from './api/tool-error.ts'
export {
  contentAsBase64,
  fileContentArgs,
  openUpload,
  type Upload,
  type UploadRequest,
  uploadArgs,
} from './api/upload.ts'
export {
  type ApiKeyConfig,
  type ApiKeyField,
  type AuthConfig,
  type ClientCredentials,
  type CookieConfig,
  type CredentialChecks,
  type CsrfRule,
  defineIntegration,
  type Integration,
  type OAuthConfig,
  type PersonalToken,
  type ProxyConfig,
  type Recipe,
  type ReconnectStep,
  type ReplyStart,
  type StorageToken,
} from './manifest.ts'
export { type ArgumentSchemas, argumentAt } from './schema/argument-at.ts'
export {
  type InputSchema,
  inputSchemaProblem,
  loadJsonSchemaCompiler,
  verifyInputSchema,
} from './schema/input-schema.ts'
export { type ArgsIssue, invalidArgs } from './schema/invalid-args.ts'
export { type JsonSchema, resolveRef } from './schema/json-schema.ts'
export { parseJsonStrings } from './schema/json-strings.ts'
export { listedName } from './schema/listed-name.ts'
export { type OutputSchema, outputJsonSchema } from './schema/output-schema.ts'
export { portableSchema } from './schema/portable.ts'
export { prepareSchema } from './schema/prepare.ts'
export { upgradeSchema } from './schema/upgrade.ts'
export { defineTool, type Effect, type Tool, type ToolContext } from './tool.ts'
export type { ManifestProblem } from './validate/check.ts'
export { validateManifest } from './validate/manifest.ts'
export { validateRecipe } from './validate/recipe.ts'
