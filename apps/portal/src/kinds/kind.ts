import type { ComponentType } from 'react'
import type { Integration } from '../api/integrations.ts'
import type { ConnectProps } from '../connecting/props.ts'
import type { FormValues } from '../ui/form.tsx'

/** What the portal shows for one kind of integration, beyond what it shows for all of them. */
export interface Kind {
  /** As in the button "Add server". */
  noun: string
  /** As in the heading "Add a remote MCP server". */
  title: string
  adminsOnly?: boolean
  /** The fields of the form that adds one. They include `NameField`. */
  AddFields: ComponentType
  /** The fields of the form that changes one. */
  EditFields: ComponentType<{ name: string }>
  /** Turns the values of either form into the `settings` that the kind's driver reads. */
  settingsOf(values: FormValues): unknown

  /** A few lines on its current settings. */
  Summary?: ComponentType<{ name: string }>
  /** A sentence on what else is deleted with one. */
  removes?: string
  /** Buttons beside Edit, for whoever manages it. */
  Actions?: ComponentType<{ integration: Integration }>
  /** Shown on its page, above the settings. */
  Sections?: ComponentType<{ integration: Integration }>
  /** Replaces the usual way to connect an account. */
  Connect?: ComponentType<ConnectProps>
  /** Shown beside each tool's Try button. */
  ToolActions?: ComponentType<{ integration: Integration; tool: string }>
  /** Shown on the Integrations page. */
  Notices?: ComponentType
  /** Whether an agent can also use one alone, at `/mcp/<name>`. */
  hasRelay?: boolean
}
