import { authorizationRequest } from '@workbench/auth-oauth'
import { CodedError } from '@workbench/common'
import { type Challenge, parseChallenge } from './challenge.ts'
import type { Context } from './context.ts'
import { type Discovery, discover } from './discovery.ts'
import { noSignIn } from './errors.ts'
import { oauthClient, scopesIn } from './oauth-client.ts'
import { probe } from './probe.ts'
import { at } from './record.ts'
import { chooseClient } from './registration.ts'
import type { Exchange } from './store.ts'
import type { App, AppHome, StartOptions } from './types.ts'
import { serverUrl } from './urls.ts'

export interface Target extends StartOptions {
  name: string
  url: string
  app?: App
}

export interface Plan extends Discovery {
  scope?: string
}

/** Learns who signs people in to the server, and which scope to ask for. */
export async function plan(context: Context, target: Target): Promise<Plan> {
  const { name, url, app, issuer } = target
  const held = await context.store.signIns.get(name)
  const { resourceMetadata, scope } = await challengeOf(context, target)
  const discovery = await discover(context.fetch, serverUrl(url), { resourceMetadata, issuer })
  const { server } = discovery
  const home = app?.home ?? (held?.clientId === app?.clientId.trim() ? held : undefined)
  if (home) checkSameIssuer(name, home, discovery)

  const isStepUp = target.challenge && at(held, url)?.issuer === server.issuer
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

/** Settles on a client, and makes the URL for the person to open. */
export async function request(context: Context, target: Target, plan: Plan, redirectUri: string) {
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

async function challengeOf({ fetch }: Context, target: Target): Promise<Challenge> {
  const { name, url, headers, challenge } = target
  const given = parseChallenge(challenge ?? '')
  if (given.resourceMetadata) return given

  const answer = await probe(url, { fetch, headers })
  if (!answer.asksForSignIn && !challenge) throw noSignIn(name)
  const asked = parseChallenge(answer.challenge ?? '')
  return { ...asked, scope: given.scope ?? asked.scope }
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
