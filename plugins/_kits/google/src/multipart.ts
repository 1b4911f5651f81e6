/** The headers and body of an upload with `uploadType=multipart`: the metadata, then the media. */
export function multipartRelated(...parts: { type: string; content: string | Uint8Array }[]) {
  const boundary = crypto.randomUUID()
  const chunks = parts.flatMap(({ type, content }) => [
    `--${boundary}\r\nContent-Type: ${type}\r\n\r\n`,
    content,
    '\r\n',
  ])
  return {
    headers: { 'content-type': `multipart/related; boundary=${boundary}` },
    body: Buffer.concat(
      [...chunks, `--${boundary}--`].map((it) => (typeof it === 'string' ? Buffer.from(it) : it)),
    ),
  }
}
