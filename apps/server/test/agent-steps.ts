import { createHash } from 'node:crypto'

const VERIFIER = 'a-verifier-of-forty-three-characters-or-more'
export const CALLBACK = 'http://localhost/callback'

export const postForm = (workbench, path, fields) =>
  workbench.request('POST', path, {
    body: new URLSearchParams(fields).toString(),
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
  })

export const register = (workbench, metadata, headers) =>
  workbench.request('POST', '/oauth/register', {
    body: { redirect_uris: [CALLBACK], token_endpoint_auth_method: 'none', ...metadata },
    headers,
  })

export function authorizeUrl(workbench, fields) {
  const query = new URLSearchParams({
    response_type: 'code',
    redirect_uri: CALLBACK,
    code_challenge: createHash('sha256').update(VERIFIER).digest('base64url'),
    code_challenge_method: 'S256',
    ...fields,
  })
  return `${workbench.url}/oauth/authorize?${query}`
}

export const redirectOf = async (url, headers) =>
  (await fetch(url, { redirect: 'manual', headers })).headers.get('location')

/** The API path of the request that an authorization URL opens. */
export const requestPathOf = async (url) =>
  `/api/agents/requests/${(await redirectOf(url)).split('/authorize/')[1]}`

/** Does what the consent page does, and gives the URL that it would go to. */
export async function consent(session, url, decision = { approve: true }) {
  return (await session.request('POST', await requestPathOf(url), decision)).body.redirectTo
}

/** Exchanges the code in the URL that consent led to. It gives the token endpoint's reply. */
export const redeemCode = (workbench, answer, fields) =>
  postForm(workbench, '/oauth/token', {
    grant_type: 'authorization_code',
    code: new URL(answer).searchParams.get('code'),
    code_verifier: VERIFIER,
    ...fields,
  })

/** A whole sign-in by plain HTTP. It gives the token endpoint's reply. */
export async function signInByHand(workbench, session, fields, tokenFields) {
  const answer = await consent(session, authorizeUrl(workbench, fields))
  return redeemCode(workbench, answer, { ...fields, ...tokenFields })
}

export const statusWith = async (workbench, key, path = '/api/connections') =>
  (await workbench.request('GET', path, { key })).status
