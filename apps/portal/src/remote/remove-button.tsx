import { ConfirmButton } from '../ui/confirm.tsx'
import { type Server, serverRoute } from './queries.ts'

export function RemoveButton({ server, onRemoved }: { server: Server; onRemoved?(): void }) {
  const { name, shared } = server
  const remove = () => serverRoute.$delete({ param: { name } }).then(onRemoved)
  return (
    <ConfirmButton verb="Remove" subject={name} action={remove}>
      {`workbench deletes its headers and ${shared ? "everyone's sign-ins" : 'your sign-in'}, and agents lose its tools.`}
    </ConfirmButton>
  )
}
