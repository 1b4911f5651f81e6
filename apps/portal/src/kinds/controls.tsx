import { integrationRoute } from '../api/integrations.ts'
import { useUser } from '../session/signed-in.tsx'
import { ConfirmButton } from '../ui/confirm.tsx'
import { Choice, TextField } from '../ui/field.tsx'

export function NameField({ suggested }: { suggested?: string }) {
  return (
    <TextField
      name="name"
      label="Name"
      placeholder="team-wiki"
      defaultValue={suggested}
      hint="Its tools start with this."
    />
  )
}

export function SharedChoice() {
  if (!useUser().admin) return null
  return (
    <Choice
      type="checkbox"
      name="shared"
      label="For everyone"
      hint="Each person signs in for themselves, but all use these settings, and any key in them."
    />
  )
}

export function RelayAddress({ name }: { name: string }) {
  return (
    <p className="mt-1">
      Agents find its tools in workbench, or use it alone at{' '}
      <code className="inline-code">
        {location.origin}/mcp/{name}
      </code>
    </p>
  )
}

export function RemoveButton(props: {
  name: string
  shared: boolean
  more?: string
  onRemoved?(): void
}) {
  const { name, shared, more = '', onRemoved } = props
  const remove = () => integrationRoute.$delete({ param: { name } }).then(onRemoved)
  return (
    <ConfirmButton verb="Remove" subject={name} action={remove}>
      {`workbench deletes its settings and ${shared ? "everyone's" : 'your'} accounts, and agents lose its tools. ${more}`}
    </ConfirmButton>
  )
}
