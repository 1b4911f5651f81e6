import type { Recipe } from '@workbench/plugin-sdk'
import type { Drafted, LearnedTool } from '@workbench/site-tools'

/** What a person enters to add or change a website. On a change, what is absent stays as it is. */
export interface SiteSettings {
  url?: string
  displayName?: string
  description?: string
  /** For an admin: other private hosts (`host` or `host:port`) that the login page needs. */
  loginHosts?: string[]
}

/** Something that could not be worked out from a login. */
export interface Gap {
  about: 'probe' | 'identity' | 'recipe' | 'hosts'
  /** Whole sentences: what is missing, what follows from that, and what the person can do. */
  message: string
}

/** A website as it is saved. Nothing in it is secret. */
export interface SiteView {
  url: string
  displayName?: string
  description?: string
  loginHosts: string[]
  /** Where its session is sent. */
  origins: string[]
  /** Where its recipe may type a password. */
  passwordHosts: string[]
  /** Whether a login has been watched. */
  isLearned: boolean
  /** How workbench tells that the session works, in plain sentences. */
  session: string[]
  recipe?: Recipe
  /** One plain sentence for each of the recipe's steps. */
  steps: string[]
  gaps: Gap[]
  tools: ToolView[]
}

/** `tool` is the name that agents call. */
export type ToolView = Omit<LearnedTool, 'operation'> & { tool: string }

/** A window in the live view. */
export interface OpenWindow {
  viewId: string
  expiresAt: number
}

/** How far a watched login has come. */
export type LoginProgress =
  | { state: 'none' }
  /** `checking`: the person seems to be in, and workbench is trying the session. */
  | ({ state: 'waiting' | 'checking' } & OpenWindow)
  /** The session is stored, and the window has closed. */
  | { state: 'connected'; account: string; typed: TypedSlot[] }

/** A recipe's slot, and what the person typed for it. That is held in memory until they decide. */
export interface TypedSlot {
  key: string
  label: string
  /** `seed`: they typed a one-time code, so the slot needs the seed that gave it. */
  kind: 'text' | 'password' | 'seed'
  /** The vault entry that would hold it. */
  entry: string
}

/** The draft tools of a person's latest recording, which last an hour. A draft is known by its position. */
export interface Drafts extends Pick<Drafted, 'skipped'> {
  tools: ToolView[]
}
