import type { InferResponseType } from 'hono/client'
import type { LoginRequest } from '../open-window.ts'
import { siteRoute } from '../queries.ts'

export const loginRoute = siteRoute.login

export type Progress = InferResponseType<typeof loginRoute.$get>
export type Connected = Extract<Progress, { state: 'connected' }>

export const targetOf = ({ name, account }: LoginRequest) => ({
  param: { name },
  query: { account },
})

/** Mutations in this scope wait their turn, so the end of one login cannot close the next. */
export const IN_TURN = { id: 'site-login' }

/** Closes the window and forgets what was typed. The request outlives a tab that is closing. */
export const forget = (login: LoginRequest) =>
  loginRoute.$delete(targetOf(login), { init: { keepalive: true } })
