interface Issue {
  path: string
  message: string
}

export class ApiError extends Error {
  readonly code: string
  readonly issues: Issue[]

  constructor(code: string, message: string, issues: Issue[] = []) {
    super(message)
    this.code = code
    this.issues = issues
  }
}

export async function errorOf(response: Response) {
  const reply: { error?: string; message?: string; issues?: Issue[] } = await response
    .json()
    .catch(() => ({}))
  // A reverse proxy's error page is not workbench's JSON.
  const message = reply.message ?? `The server answered ${response.status}. Try again in a moment.`
  return new ApiError(reply.error ?? 'UNREACHABLE', message, reply.issues)
}

export const codeOf = (error: unknown) => (error instanceof ApiError ? error.code : undefined)

/** What the server said of one field of a form. */
export const issueAt = (error: unknown, path: string) =>
  error instanceof ApiError ? error.issues.find((issue) => issue.path === path)?.message : undefined
