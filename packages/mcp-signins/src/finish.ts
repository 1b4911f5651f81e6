import { exchangeCode, readCallback } from '@workbench/auth-oauth'
import { CodedError, isCodedError, messageOf, randomId } from '@workbench/common'
import { type Attempts, idOf } from './attempts.ts'
import { type Context, oauthClient } from './context.ts'
import type { StoredSignIn } from './record.ts'
import type { Exchange, Progress } from './store.ts'

/** Turns a callback's query into a stored sign-in, or into the attempt's failure. */
export async function finish(context: Context, attempts: Attempts, params: URLSearchParams) {
  const { waiting, exchange } = await attempts.claim(idOf(params.get('state') ?? ''))
  const { id, server } = waiting
  try {
    const signIn = await redeem(context, exchange, params)
    await attempts.locked(server, async () => {
      if ((await attempts.progress(id))?.state !== 'waiting') return
      await context.store.signIns.put(server, signIn)
      await attempts.end(id, { state: 'done' })
    })
  } catch (error) {
    await attempts.end(id, { state: 'failed', error: describe(error) })
  }

  const outcome: Progress = (await attempts.progress(id)) ?? { ...waiting, state: 'canceled' }
  if (outcome.state === 'done') context.onChange?.(server)
  return outcome
}

async function redeem(context: Context, exchange: Exchange, params: URLSearchParams) {
  const { terms, verifier } = exchange
  checkIss(exchange, params.getAll('iss'))
  const client = oauthClient(terms, context)
  const tokens = await exchangeCode(client, {
    code: readCallback(client.provider, params),
    verifier,
  })
  return {
    ...terms,
    ...tokens,
    scope: tokens.scope ?? terms.scope,
    at: context.now(),
    dead: false,
    revision: randomId('rev'),
  } satisfies StoredSignIn
}

/** https://www.rfc-editor.org/rfc/rfc9207#section-2.4 */
function checkIss({ terms: { issuer }, sendsIss }: Exchange, given: string[]) {
  const isMissing = sendsIss && given.length === 0
  if (!isMissing && given.every((iss) => iss === issuer)) return
  // The callback's own value is anyone's text, so it is not repeated.
  const fault = isMissing ? 'did not name its issuer' : 'named another issuer'
  throw new CodedError(
    'ISSUER_MISMATCH',
    `The sign-in began at ${issuer}, but the answer ${fault}, so it was not used. Start again, and tell the vendor if this repeats.`,
    { details: { expected: issuer } },
  )
}

function describe(error: unknown): Progress['error'] {
  const { code, details } = isCodedError(error)
    ? error
    : { code: 'SIGN_IN_FAILED' as const, details: {} }
  return { code, message: messageOf(error), details }
}
