import { authorizationRequest } from '@workbench/auth-oauth'
import { CodedError } from '@workbench/common'
import { type Attempts, idOf } from './attempts.ts'
import { type Challenge, parseChallenge } from './challenge.ts'
import { type Context, oauthClient, scopesIn } from './context.ts'
import { type Discovery, discover } from './discovery.ts'
import { noSignIn } from './errors.ts'
import { finish } from './finish.ts'
import { listen } from './loopback.ts'
import { probe } from './probe.ts'
import { forUrl } from './record.ts'
import { chooseClient } from './registration.ts'
import type { Exchange, Progress } from './store.ts'
import type { App, AppHome, StartOptions } from './types.ts'
import { pathOf, serverUrl } from './urls.ts'

export interface Target extends StartOptions {
  name: string
  url: string
  app?: App
}

interface Plan extends Discovery {
  scope?: string
}

export async function start(
  context: Context,
  attempts: Attempts,
  target: Target,
): Promise<Progress> {
  const planned = await plan(context, target)

  async function begin(redirectUri: string): Promise<Progress> {
    const { url, state, exchange } = await prepareRequest(context, target, planned, redirectUri)
    const waiting: Progress = { id: idOf(state), server: target.name, url, state: 'waiting' }
    await attempts.add(waiting, exchange)
    return waiting
  }
  if (context.callback !== 'loopback') return begin(context.callback.url)

  // An earlier attempt may hold the app's port.
  await attempts.locked(target.name, () => attempts.cancelNewest(target.name))
  const port = target.app?.callbackPort
  const listener = await listen((params) => finish(context, attempts, params), port)
  try {
    const waiting = await begin(listener.url)
    const isWaiting = async () => (await attempts.progress(waiting.id))?.state === 'waiting'
    listener.serve(waiting.id, isWaiting)
    return waiting
  } catch (error) {
    listener.close()
    throw error
  }
}

/** Learns who signs people in to the server, and which scope to ask for. */
async function plan(context: Context, target: Target): Promise<Plan> {
  const { name, url, app, issuer } = target
  const held = await context.store.signIns.get(name)
  const { resourceMetadata, scope, foundAt = url } = await findChallenge(context, target)
  const discovery = await discover(context.fetch, serverUrl(foundAt), { resourceMetadata, issuer })
  const { server } = discovery
  const home = app?.home ?? (held?.clientId === app?.clientId.trim() ? held : undefined)
  if (home) checkSameIssuer(name, home, discovery)

  const isStepUp = target.challenge && forUrl(held, url)?.issuer === server.issuer
  const scopes = new Set([
    ...(isStepUp ? scopesIn(held?.scope) : []),
    ...(scope ? scopesIn(scope) : discovery.scopes),
  ])
  // Asked for alone, it would displace the server's default scope.
  if (scopes.size > 0 && server.scopes_supported?.includes('offline_access')) {
    scopes.add('offline_access')
  }
  return { ...discovery, scope: [...scopes].join(' ') || undefined }
}

/** Chooses a client, and makes the URL for the person to open. */
async function prepareRequest(context: Context, target: Target, plan: Plan, redirectUri: string) {
  const { name, url, app } = target
  const { server, resource, scope } = plan
  const { fetch, clientName, clientMetadataUrl } = context
  const wanted = { name, server, redirectUri, scope, app, clientName, clientMetadataUrl }
  const client = await chooseClient(fetch, wanted)

  const { issuer, token_endpoint: tokenUrl, authorization_endpoint: endpoint } = server
  const terms = { url, resource, issuer, tokenUrl, ...client, redirectUri, scope }
  const { verifier, ...opening } = await authorizationRequest(oauthClient(terms, context, endpoint))
  const sendsIss = server.authorization_response_iss_parameter_supported === true
  const exchange: Exchange = { terms, verifier, sendsIss }
  return { ...opening, exchange }
}

async function findChallenge(
  { fetch }: Context,
  target: Target,
): Promise<Challenge & { foundAt?: string }> {
  const { name, url, headers, challenge } = target
  const given = parseChallenge(challenge ?? '')
  // The challenge may have come from a path that the probe found for a bare host.
  if (given.resourceMetadata && pathOf(serverUrl(url))) return given

  const answer = await probe(url, { fetch, headers })
  if (!answer.asksForSignIn && !challenge) throw noSignIn(name)
  const asked = parseChallenge(answer.challenge ?? '')
  const resourceMetadata = given.resourceMetadata ?? asked.resourceMetadata
  return { resourceMetadata, scope: given.scope ?? asked.scope, foundAt: answer.url }
}

/** An app's secret belongs to the authorization server that it was made at. */
function checkSameIssuer(name: string, home: AppHome, { server }: Discovery) {
  const found = new URL(server.token_endpoint).origin
  const expected = new URL(home.tokenUrl).origin
  if (home.issuer === server.issuer && expected === found) return
  throw new CodedError(
    'ISSUER_MISMATCH',
    `The OAuth app for ${name} belongs to ${home.issuer} (at ${expected}), but the server now names ${server.issuer} (at ${found}). Enter an app made there. If this one is valid at both, remove the server and add it again.`,
    { details: { expected: home.issuer, found: server.issuer } },
  )
}
