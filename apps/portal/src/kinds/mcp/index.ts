import { EffectButton } from '../../tool-changes/effect-button.tsx'
import type { Kind } from '../kind.ts'
import { AddFields, EditFields, Summary, settingsOf } from './form.tsx'
import { ServerNotices } from './notices.tsx'
import { SignInPanel } from './sign-in-panel.tsx'

export const mcp: Kind = {
  noun: 'server',
  title: 'a remote MCP server',
  AddFields,
  EditFields,
  settingsOf,
  Summary,
  Connect: SignInPanel,
  ToolActions: EffectButton,
  Notices: ServerNotices,
  hasRelay: true,
}
