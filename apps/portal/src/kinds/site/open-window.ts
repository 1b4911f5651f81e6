import { navigate, useHistoryState } from 'wouter/use-browser-location'

export interface LoginRequest {
  name: string
  account: string
  /** Learns the login anew, from a logged-out start. */
  learn?: boolean
  /** `new` has yet to ask for its window, and `over` has stored a session. */
  stage: 'new' | 'open' | 'over'
}

interface OpenWindow {
  login?: LoginRequest
  recording?: { viewId: string }
}

/**
 * The login or recording that this tab shows. It is kept in the history entry, which a reload keeps
 * and no link can set.
 */
export const useOpenWindow = (): OpenWindow => useHistoryState<OpenWindow | null>() ?? {}

export const setOpenWindow = (state: OpenWindow) =>
  navigate(location.pathname + location.search, { replace: true, state })

export const startLogin = (login: Omit<LoginRequest, 'stage'>) =>
  setOpenWindow({ login: { ...login, stage: 'new' } })
