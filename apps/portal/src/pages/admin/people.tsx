import { useQuery } from '@tanstack/react-query'
import { Plus } from 'lucide-react'
import { api, body } from '../../api/client.ts'
import { type Person, useUser } from '../../session/signed-in.tsx'
import { Badge } from '../../ui/badge.tsx'
import { DialogButton } from '../../ui/dialog.tsx'
import { List, Row } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Section } from '../../ui/page.tsx'
import { Time } from '../../ui/time.tsx'
import { InviteForm } from './invite-form.tsx'
import { ManagePerson } from './manage-person.tsx'

export function People() {
  const people = useQuery({ queryKey: ['people'], queryFn: () => body(api.admin.users.$get()) })
  const invite = (
    <DialogButton label="Invite" icon={Plus} variant="primary" title="Invite someone">
      {(close) => <InviteForm close={close} />}
    </DialogButton>
  )
  return (
    <Section
      title="People"
      description="Each has their own connections and agents."
      action={invite}
    >
      <Loaded query={people}>
        {({ users }) => (
          <List>
            {users.map((person) => (
              <PersonRow key={person.id} person={person} />
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  )
}

function PersonRow({ person }: { person: Person }) {
  const { id, email, admin, suspended, paused, lastSignInAt } = person
  const isYou = useUser().id === id
  return (
    <Row
      lead={
        <span
          aria-hidden
          className="grid size-9 shrink-0 place-items-center rounded-full bg-accent-soft font-medium text-accent uppercase"
        >
          {[...email][0]}
        </span>
      }
      title={email}
      badges={
        <>
          {isYou && <Badge>You</Badge>}
          {admin && <Badge tone="info">Admin</Badge>}
          {suspended && <Badge tone="bad">Suspended</Badge>}
          {paused && <Badge tone="warn">Must sign in again</Badge>}
        </>
      }
      detail={
        lastSignInAt ? (
          <>
            Signed in <Time at={lastSignInAt} />
          </>
        ) : (
          'Invited, and has not signed in yet'
        )
      }
    >
      <DialogButton label="Manage" aria-label={`Manage ${email}`} title={email}>
        {() => <ManagePerson person={person} />}
      </DialogButton>
    </Row>
  )
}
