import { type PageRequest, pageArgs, pageFromStart } from '@workbench/plugin-sdk'
import { z } from 'zod'

export const textArg = (description: string) => z.string().trim().min(1).describe(description)

export const markdownArg = (description: string, maxLength: number) =>
  z
    .string()
    .max(maxLength)
    .describe(`${description} Markdown; [@Name](mention:ACCOUNT_ID) mentions someone.`)

export const allowLossArg = z
  .boolean()
  .default(false)
  .describe('Set only after a refusal has listed what the change removes, if that is intended.')

const paging = pageArgs({ defaultLimit: 30_000, maxLimit: 200_000 })

export const textWindowArgs = {
  ...paging,
  limit: paging.limit.describe('Most characters of content to return.'),
}

export function textWindow(whole: string, page: PageRequest) {
  const { text, nextCursor } = pageFromStart(whole, page)
  return { content: text, nextCursor }
}
