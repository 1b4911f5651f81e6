import { z } from 'zod'
import {
  absolutePath,
  onOrOff,
  origin,
  parsedBy,
  splitList,
  wholeNumber,
} from '../config/fields.ts'

export const browserVariables = {
  CHROMIUM_PATH: parsedBy(absolutePath).optional(),
  /** Unset, it is on unless the server runs as root. */
  BROWSER_SANDBOX: onOrOff.optional(),
  BROWSER_SESSION_TTL_SECONDS: wholeNumber(1, 86_400).default(300),
  BROWSER_PROFILE_TTL_DAYS: wholeNumber(1, 3650).default(30),
  BROWSER_PAGE_MEMORY_MB: wholeNumber(128, 65_536).default(2048),
  BROWSER_LOOPBACK_ALLOW_PORTS: parsedBy(splitList)
    .pipe(z.array(wholeNumber(1, 65_535)))
    .default([]),
  /** How other replicas reach this one. */
  INTERNAL_URL: origin.optional(),
}
