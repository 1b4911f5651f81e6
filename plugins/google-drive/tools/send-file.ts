import { type DriveFile, fileOutline, googleApi, multipartRelated } from '@workbench/google-kit'
import { path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { FILE_QUERY } from './api.ts'

const uploadApi = googleApi({
  name: 'Google Drive',
  baseUrl: 'https://www.googleapis.com/upload/drive/v3',
})

/** Google's limit for an upload in one request. */
const MAX_MULTIPART_BYTES = 5_000_000

interface Upload {
  /** A `mimeType` here is one of Google's own, to convert to. */
  metadata: { name: string; parents?: string[]; mimeType?: string }
  mimeType: string
  bytes: Uint8Array
}

export async function sendFile(ctx: ToolContext, upload: Upload) {
  const send = upload.bytes.length > MAX_MULTIPART_BYTES ? sendResumable : sendMultipart
  return fileOutline(await send(ctx, upload))
}

function sendMultipart(ctx: ToolContext, { metadata, mimeType, bytes }: Upload) {
  return uploadApi(ctx).post<DriveFile>(path`/files`, {
    query: { ...FILE_QUERY, uploadType: 'multipart' },
    ...multipartRelated(
      { type: 'application/json; charset=UTF-8', content: JSON.stringify(metadata) },
      { type: mimeType, content: bytes },
    ),
  })
}

async function sendResumable(ctx: ToolContext, { metadata, mimeType, bytes }: Upload) {
  const { headers } = await uploadApi(ctx).json(path`/files`, {
    method: 'POST',
    query: { ...FILE_QUERY, uploadType: 'resumable' },
    headers: { 'x-upload-content-type': mimeType },
    json: metadata,
  })
  const session = headers.get('location')
  if (!session) throw new ToolError('UPSTREAM_ERROR', 'Google Drive gave no address to upload to.')
  return uploadApi(ctx).put<DriveFile>(new URL(session), {
    headers: { 'content-type': mimeType },
    body: Buffer.from(bytes),
  })
}
