import { fileLink } from '../index.ts'

/** An argument for the id alone. `fileLink` also keeps a link's tab and resource key. */
export const fileId = (description: string) =>
  fileLink(description)
    .transform(({ id }) => id)
    .describe(`${description} Its link works too.`)
