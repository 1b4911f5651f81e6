import { EffectButton } from '../../tool-changes/effect-button.tsx'
import type { Kind } from '../kind.ts'
import { AddFields, EditFields } from './form.tsx'
import { Processes, ShareButton } from './processes.tsx'
import { settingsOf } from './settings.ts'
import { Summary } from './summary.tsx'

export const command: Kind = {
  noun: 'local server',
  title: 'a local MCP server',
  adminsOnly: true,
  AddFields,
  EditFields,
  settingsOf,
  Summary,
  ToolActions: EffectButton,
  removes: 'All that the server has saved in its private homes is deleted too.',
  Actions: ShareButton,
  Sections: Processes,
  hasRelay: true,
}
