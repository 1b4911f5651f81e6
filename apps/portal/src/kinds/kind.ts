import type { ComponentType } from 'react'
import type { Integration } from '../api/integrations.ts'
import type { ConnectProps } from '../connecting/props.ts'

export interface ByHand {
  /** Its button in the box that adds an integration. */
  label: string
  adminsOnly?: boolean
  /** `address` is what was typed into that box. */
  Form: ComponentType<{ address: string; close(): void }>
}

/** What the portal shows for one kind of integration, beyond what it shows for all of them. */
export interface Kind {
  /** How to add one without looking up an address first. */
  byHand?: ByHand
  EditForm: ComponentType<{ name: string; close(): void }>

  /** A few lines on its current settings. */
  Summary?: ComponentType<{ name: string }>
  /** A sentence on what else is deleted with one. */
  removes?: string
  /** Buttons beside Edit, for whoever manages it. */
  Actions?: ComponentType<{ integration: Integration }>
  /** Shown on its page, below the accounts. */
  Sections?: ComponentType<{ integration: Integration }>
  /** Replaces the usual way to connect an account. */
  Connect?: ComponentType<ConnectProps>
  /** Replaces the usual list of tools. */
  Tools?: ComponentType<{ integration: Integration }>
  /** Shown beside each tool's Try button. */
  ToolActions?: ComponentType<{ integration: Integration; tool: string }>
  /** Shown on the Integrations page. */
  Notices?: ComponentType
  /** Mounted beside every page, for a dialog that outlives the part of a page that opened it. */
  Overlay?: ComponentType
  /** Whether an agent can also use one alone, at `/mcp/<name>`. */
  hasRelay?: boolean
}
