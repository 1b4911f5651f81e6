import { z } from 'zod'
import { canonical } from '../site.ts'
import { type Entry, type EntryFields, expiryOf, invalid, sameSiteOf } from './entry.ts'

const text = z.string('must be text in quotes').trim()
const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false').nullish()
const time = z
  .union(
    [
      z.number(),
      z
        .string()
        .regex(/^(-?\d+(\.\d+)?)?$/)
        .transform(Number),
      z.iso.datetime({ offset: true }).transform(Date.parse),
    ],
    'must be seconds since 1970, or a time such as 2030-01-31T12:00:00Z',
  )
  .nullish()

const Scope = z.object(
  { domain: text.nullish(), url: z.url('must be a URL').nullish(), hostOnly: flag },
  'must be an object with a name and a value',
)
const Fields = z.object({
  name: text,
  value: text,
  path: text.nullish(),
  secure: flag,
  httpOnly: flag,
  session: flag,
  sameSite: z.unknown().optional(),
  // As extensions, Playwright and Selenium name it.
  expirationDate: time,
  expires: time,
  expiry: time,
})

function check<Output>(schema: z.ZodType<Output>, item: unknown, place: string): Output {
  const { data, error } = schema.safeParse(item)
  if (!error) return data
  const problems = error.issues.map(({ path, message }) => `${path.join('.') || 'it'} ${message}`)
  throw invalid(`${place}: ${problems.join('; ')}.`)
}

function readFields(item: unknown, place: string): EntryFields {
  const fields = check(Fields, item, place)
  const expiry = fields.expirationDate ?? fields.expires ?? fields.expiry ?? 0
  return {
    name: fields.name,
    value: fields.value,
    path: fields.path || '/',
    expiresAt: fields.session ? undefined : expiryOf(expiry),
    secure: fields.secure ?? false,
    httpOnly: fields.httpOnly ?? undefined,
    sameSite: sameSiteOf(fields.sameSite),
  }
}

/** A list as a browser extension, Playwright, Puppeteer or Selenium writes it. */
export function jsonEntries(items: unknown[], targetDomain: string): Entry[] {
  return items.map((item, index) => {
    const place = `cookies[${index}]`
    const scope = check(Scope, item, place)
    const domain = scope.domain || (scope.url ? new URL(scope.url).hostname : targetDomain)
    return {
      place,
      domain: canonical(domain),
      hostOnly: scope.hostOnly ?? !domain.startsWith('.'),
      read: () => readFields(item, place),
    }
  })
}
