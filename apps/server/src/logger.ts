import { type DestinationStream, destination, pino, stdTimeFunctions } from 'pino'

/** A line that cannot be written, as on a full disk, is dropped. It must not fail the call that logs it. */
function standardError(): DestinationStream {
  // A destination that has failed would keep every later line in memory, so it is replaced.
  const open = (): DestinationStream =>
    destination({ fd: 2, sync: true }).on('error', () => {
      current = open()
    })
  let current = open()
  return { write: (line) => current.write(line) }
}

/** JSON lines on standard error, which leaves standard output to what a person should read. */
export const createLogger = (level: string) =>
  pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    standardError(),
  )
