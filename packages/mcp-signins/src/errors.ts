import { CodedError } from '@workbench/common'

export const noSignIn = (server: string) =>
  new CodedError(
    'NO_SIGN_IN',
    `${server} answers without asking for a sign-in, so it works as it is. If it takes a key, put that in its headers. Some servers sign in at another URL: see the vendor's instructions.`,
    { details: { server } },
  )

export const noRegistration = (server: string, callbackUrl: string) =>
  new CodedError(
    'NO_REGISTRATION',
    `${server} offers no way to register a client. Make an OAuth app with the vendor, with the callback URL ${callbackUrl}, and enter its client id and secret. If the server takes a key instead, put that in its headers.`,
    { details: { server, callbackUrl } },
  )

export const clientRefused = (server: string, client: string, status: number) =>
  new CodedError(
    'CLIENT_REFUSED',
    `${server} admits only the clients that its vendor lists, and refused to register ${client} (HTTP ${status}). Add its own address to each agent and sign in from there.`,
    { details: { server, status } },
  )

export const expired = (server: string, url?: string) =>
  new CodedError(
    'EXPIRED',
    `The sign-in to ${server} has expired or was revoked. Sign in again${where(url)}`,
    { details: { server, url } },
  )

export const notSignedIn = (server: string, url?: string) =>
  new CodedError(
    'NOT_SIGNED_IN',
    `You are not signed in to ${server}. Sign in first${where(url)}`,
    {
      details: { server, url },
    },
  )

// No full stop after a link, where it could be read as part of it.
const where = (url?: string) => (url ? ` at ${url}` : '.')

export const badMetadata = (fault: string) =>
  new CodedError('BAD_METADATA', `${fault} Check the server's URL, or tell its vendor.`)

export const failing = (url: URL, status: number) =>
  new CodedError('UPSTREAM_ERROR', `${url.host} is failing (HTTP ${status}). Try again soon.`, {
    details: { host: url.host, status },
  })
