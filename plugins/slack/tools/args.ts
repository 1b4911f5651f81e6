import { z } from 'zod'

export const text = (description: string) => z.string().trim().min(1).describe(description)

export const channel = text(
  'The channel: its id from slack_list_channels, its #name, or a link to it or to a message in it.',
)

const TS = /^(\d{10})\.(\d{6})$/
const MESSAGE_IN_LINK = /\/p(\d{10})(\d{6})\b/
const THREAD_IN_LINK = /[?&]thread_ts=(\d{10})\.(\d{6})\b/

/** Stays a string: as a number it would lose its last zeros, and name no message. */
function timestamp(description: string, patterns: RegExp[]) {
  return text(`${description} Its ts, as "1767225600.000100", or its link.`).transform(
    (value, check) => {
      const parts = patterns.map((pattern) => pattern.exec(value)).find(Boolean)
      if (parts) return `${parts[1]}.${parts[2]}`
      check.addIssue('Expected a ts with all six decimals, or a link to a message.')
      return z.NEVER
    },
  )
}

export const threadTs = (description: string) =>
  timestamp(description, [TS, THREAD_IN_LINK, MESSAGE_IN_LINK])

export const MessageRef = z.object({
  channel,
  ts: timestamp('The message, from slack_get_channel_history or slack_search_all.', [
    TS,
    MESSAGE_IN_LINK,
  ]),
})

export const isoTime = (seconds: string | number) => new Date(Number(seconds) * 1000).toISOString()

/** A day, a time or a ts, as the seconds that Slack takes. */
export function moment(description: string) {
  const error = 'Expected a day (2026-03-31), a time with its zone (2026-03-31T09:00:00Z) or a ts.'
  return z
    .union([z.iso.date(), z.iso.datetime({ offset: true }), z.string().regex(TS)], { error })
    .describe(`${description} A day (from midnight UTC), an ISO time with its zone, or a ts.`)
    .transform((value) => (TS.test(value) ? value : String(Date.parse(value) / 1000)))
}
