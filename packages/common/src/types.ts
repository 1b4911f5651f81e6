/** Milliseconds since the epoch, the unit of every time in workbench. */
export type Clock = () => number

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>

/** The slice of pino that libraries use. */
export type Logger = Record<
  'debug' | 'info' | 'warn' | 'error',
  (fields: Record<string, unknown>, message: string) => void
>
