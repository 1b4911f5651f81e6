import { destination, pino, stdTimeFunctions } from 'pino'

/** JSON lines on standard error, which leaves standard output to what a person should read. */
export const createLogger = (level: string) =>
  pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
    },
    destination({ fd: 2, sync: true }),
  )
