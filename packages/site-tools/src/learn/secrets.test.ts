import { createHash } from 'node:crypto'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { documentOf, draftTools } from '../index.ts'

const ORIGIN = 'https://desk.example'
const ENCODINGS = {
  plain: (it) => it,
  url: encodeURIComponent,
  base64: (it) => Buffer.from(it).toString('base64'),
  hex: (it) => Buffer.from(it).toString('hex'),
  inText: (it) => `see ${it} there`,
  inJson: (it) => JSON.stringify({ inner: [it] }),
  basic: (it) => Buffer.from(`ada:${it}`).toString('base64'),
}
const formOf = (fields) => ({
  headers: [['content-type', 'application/x-www-form-urlencoded']],
  body: String(new URLSearchParams(fields)),
})
const PLACES = {
  path: (it) => ({ url: `${ORIGIN}/notes/${encodeURIComponent(it)}/save` }),
  query: (it, name) => ({ url: `${ORIGIN}/notes?${new URLSearchParams({ [name]: it })}` }),
  header: (it, name) => ({ headers: [[`x-${name}`, it]] }),
  field: (it, name) => formOf({ title: 'Hi', [name]: it }),
  fieldName: (it) => formOf({ [it]: '1' }),
  json: (it, name) => ({ body: JSON.stringify({ a: [{ [name]: it }] }) }),
  key: (it) => ({ body: JSON.stringify({ a: { [it]: 1 } }) }),
  graphql: (it) => ({
    body: JSON.stringify({ query: `mutation { add(x: ${JSON.stringify(it)}) }` }),
  }),
  text: (it) => ({ body: `<note>${it}</note>` }),
}
const HOW_KNOWN = ['given', 'typed', 'cookie', 'set-cookie', 'authorization', 'unknown']

const random = fc
  .tuple(
    fc.integer(),
    fc.constantFrom('hex', 'base64', 'base64url'),
    fc.integer({ min: 16, max: 40 }),
  )
  .map(([seed, encoding, size]) =>
    createHash('sha512').update(String(seed)).digest().subarray(0, size).toString(encoding),
  )
const phrase = fc.constantFrom(
  'correct-horse-battery',
  'Tr0ub4dor&3',
  'sommerregen2024',
  'pässwört/"x"',
)

async function keptOf({ secret, how, place, encoding, name, isInPage, wasTyped }) {
  const value = ENCODINGS[encoding](secret)
  const inCookie = `sid=${encodeURIComponent(secret)}`
  const headers = {
    cookie: [['cookie', `a=1; ${inCookie}`]],
    authorization: [['authorization', `Bearer ${secret}`]],
  }
  const html = `<meta name="m" content="${value}"><form method="post" action="/notes">
    <input name="title"><input name="${name}" placeholder='${value}'></form>`
  const replied = [
    ['content-type', 'text/html'],
    ...(how === 'set-cookie' ? [['set-cookie', `${inCookie}; Path=/`]] : []),
  ]
  const opened = {
    at: 1,
    by: 'document',
    method: 'GET',
    url: `${ORIGIN}/new`,
    headers: headers[how] ?? [],
    reply: { status: 200, headers: replied, body: isInPage ? html : '<p>' },
  }
  const reply = {
    status: 200,
    headers: [['content-type', 'application/json']],
    body: JSON.stringify({ [value]: value }),
  }
  const sent = {
    at: 2,
    by: 'script',
    method: 'POST',
    url: `${ORIGIN}/notes`,
    headers: [],
    reply,
    ...PLACES[place](value, name),
  }
  const typed = [
    ...(how === 'typed' ? [{ at: 1, value: secret, secret: true }] : []),
    ...(wasTyped ? [{ at: 1, value, label: value }] : []),
  ]
  const drafted = await draftTools(
    { exchanges: [opened, sent], typed },
    { origins: [ORIGIN], secrets: how === 'given' ? [secret] : [] },
  )
  return JSON.stringify([drafted, documentOf({ title: 'Desk', origin: ORIGIN }, drafted.tools)])
}

const holds = (kept, { secret, encoding }) =>
  [secret, ENCODINGS[encoding](secret)]
    .flatMap((it) => [it, encodeURIComponent(it)])
    .some((it) => kept.includes(JSON.stringify(it).slice(1, -1)))

it('keeps no cookie, token or password, wherever and however it is written', async () => {
  const cases = fc.record({
    secret: fc.oneof(random, phrase),
    how: fc.constantFrom(...HOW_KNOWN),
    place: fc.constantFrom(...Object.keys(PLACES)),
    encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
    name: fc.constantFrom('note', 'id', 'type', 'action', 'token', 'rev', 'doc_id', 'color'),
    isInPage: fc.boolean(),
    wasTyped: fc.boolean(),
  })
  const property = fc.asyncProperty(cases, async (it) => {
    // Nothing tells a phrase that nobody named from ordinary text.
    fc.pre(it.how !== 'unknown' || it.secret.length > 21)
    expect(holds(await keptOf(it), it)).toBe(false)
  })
  await fc.assert(property, { seed: 17, numRuns: 600 })
})

it('keeps the same words when they are no secret', async () => {
  const plain = {
    secret: 'correct-horse-battery',
    how: 'unknown',
    place: 'field',
    encoding: 'plain',
    name: 'note',
  }
  expect(holds(await keptOf(plain), plain)).toBe(true)
})
