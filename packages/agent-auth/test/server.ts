import { createHash } from 'node:crypto'
import { temporaryStore } from '@workbench/store/testing'
import { expect, vi } from 'vitest'
import { createOAuthServer } from '../src/index.ts'

export const ISSUER = 'http://localhost:4747'
export const CALLBACK = 'http://localhost/callback'
export const MINUTE = 60_000
export const DAY = 24 * 60 * MINUTE
const VERIFIER = 'a-verifier-of-forty-three-characters-or-more'

export const failure = (code, text = '') => ({
  code,
  message: expect.stringContaining(text),
})
export const paramsOf = (url) => Object.fromEntries(new URL(url).searchParams)

/** `undefined` leaves a field out. */
const toParams = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined))

/** A server with a clock to move, and each step of a client's sign-in. */
export async function setUp() {
  const clock = { time: 1_800_000_000_000 }
  const now = () => clock.time
  /** What other hosts answer, by URL. */
  const web = new Map()
  const fetch = vi.fn(async (url) => web.get(url)?.() ?? new Response(null, { status: 404 }))
  const written = []
  const store = await temporaryStore({ now })
  function records(kind) {
    const kept = store.records(kind)
    return { ...kept, put: (...args) => written.push(args) && kept.put(...args) }
  }
  const ended = []
  const oauth = createOAuthServer({
    issuer: ISSUER,
    aliases: ['http://127.0.0.1:4747'],
    grants: store.grants,
    records,
    fetch,
    emit: async (_, { cause }) => void (cause && ended.push(cause)),
    now,
  })

  function client(client_id) {
    const query = (fields) =>
      toParams({
        client_id,
        response_type: 'code',
        redirect_uri: CALLBACK,
        code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
        code_challenge_method: 'S256',
        ...fields,
      })
    const authorize = (fields) => oauth.authorize(query(fields))
    async function approve(fields, policy) {
      const { requestId } = await authorize(fields)
      return (await oauth.decide(requestId, { userId: 'ann', approve: true, policy })).redirectTo
    }
    const code = async (fields, policy) => paramsOf(await approve(fields, policy)).code
    const token = (fields, authorization) =>
      oauth.token({ form: toParams({ client_id, ...fields }), authorization })
    const redeem = (code, fields, authorization) =>
      token(
        { grant_type: 'authorization_code', code, code_verifier: VERIFIER, ...fields },
        authorization,
      )
    return {
      id: client_id,
      query,
      authorize,
      approve,
      code,
      token,
      redeem,
      signIn: async (fields, policy) => redeem(await code(fields, policy)),
      refresh: ({ refresh_token }, fields) =>
        token({ grant_type: 'refresh_token', refresh_token, ...fields }),
      revoke: (token) => oauth.revoke({ form: toParams({ client_id, token }) }),
    }
  }

  async function register(metadata) {
    const reply = await oauth.register({
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: 'none',
      ...metadata,
    })
    return { ...client(reply.client_id), reply }
  }

  const works = async (tokens) => Boolean(await oauth.verify(tokens.access_token))
  return { oauth, store, clock, now, web, fetch, written, ended, client, register, works }
}
