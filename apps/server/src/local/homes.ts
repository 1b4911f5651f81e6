import { join } from 'node:path'

/** The directory that holds each person's private homes of local servers. */
export const homesIn = (dataDir: string) => join(dataDir, 'homes')
