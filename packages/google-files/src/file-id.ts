import { z } from 'zod'

const ID_IN_LINK =
  /^https:\/\/(?:docs|drive)\.google\.com\/.*?(?:\/d\/|\/folders\/|[?&]id=)([\w-]{2,})/

/** An argument that takes a file's id, or the link that people copy from their browser. */
export const fileId = (description: string) =>
  z
    .string()
    .trim()
    .min(1)
    .transform((value) => ID_IN_LINK.exec(value)?.[1] ?? value)
    .refine(
      (id) => !/^https?:/.test(id),
      'This link holds no file id. Use the address of the file as it is open for editing.',
    )
    .describe(`${description} Its link works too.`)
