export type { CookieSessionOptions } from './context.ts'
export { type CookieSessions, createCookieSessions } from './sessions.ts'
export type { Slot } from './slots.ts'
