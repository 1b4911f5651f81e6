import type { Kind } from '../kind.ts'
import { AddByHand } from './add-form.tsx'
import { EditForm, Summary } from './edit-form.tsx'
import { Connect } from './login/connect.tsx'
import { LoginFlow } from './login/flow.tsx'
import { Sections } from './sections.tsx'

export const site: Kind = {
  byHand: { label: 'Website', Form: AddByHand },
  EditForm,
  Summary,
  removes: 'Its login steps and learned tools go too. Entries in your vault stay.',
  Sections,
  Connect,
  Overlay: LoginFlow,
}
