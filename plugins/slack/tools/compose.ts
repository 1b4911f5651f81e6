import { ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { toMrkdwn } from './to-mrkdwn.ts'

/** The most characters that Slack keeps of each kind of text. */
export const MAX_LENGTH = { message: 40_000, edit: 4000, comment: 3000 }
const MAX_MARKDOWN_LENGTH = 12_000

export const markdown = (description: string) =>
  z
    .string()
    .max(MAX_MARKDOWN_LENGTH)
    .regex(/\S/, 'The text is empty.')
    .describe(
      `${description} In Markdown. Mention a person as <@U0123ABCD> and a channel as <#C0123ABCD>. "@name", "@here" and "@channel" stay text and notify nobody.`,
    )

export const notify = z
  .string()
  .regex(/^(here|channel|everyone|S[A-Z0-9]+)$/, 'Expected here, channel, everyone or a group id.')
  .optional()
  .describe(
    'Only when the user asks to alert many people: "here", "channel", "everyone" or the id of a user group (S…). The mention starts the message.',
  )

export async function compose(
  { text, notify }: { text: string; notify?: string },
  maxLength: number,
): Promise<string> {
  const audience = notify?.startsWith('S') ? `subteam^${notify}` : notify
  const body = await toMrkdwn(text)
  // On a line of its own, so that a quote or a list still starts one.
  const composed = audience ? `<!${audience}>\n${body}` : body
  if (composed.length <= maxLength) return composed
  const message = `In Slack's format the text has ${composed.length} characters, over the limit of ${maxLength}. Shorten it, or send it with slack_upload_file.`
  throw new ToolError('INVALID_ARGS', message)
}
