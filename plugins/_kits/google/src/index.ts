export { googleApi } from './api.ts'
export { type GoogleAuthOptions, googleAuth } from './auth.ts'
export {
  DRIVE_TYPES,
  type DriveFile,
  driveApi,
  FILE_FIELDS,
  type FileQuery,
  fileOutline,
  listDriveFiles,
  quoteDrive,
} from './drive.ts'
export { DriveSearch, ofType, searchDrive } from './drive-search.ts'
export { defineFileTool, FileLink, fileLink, withResourceKeys } from './file-link.ts'
export { multipartRelated } from './multipart.ts'
export { pageQuery } from './paging.ts'
