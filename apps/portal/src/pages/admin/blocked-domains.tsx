import { useMutation, useQuery } from '@tanstack/react-query'
import { Globe } from 'lucide-react'
import { useState } from 'react'
import { api, body } from '../../api/client.ts'
import { Button } from '../../ui/button.tsx'
import { DialogButton } from '../../ui/dialog.tsx'
import { SearchField, TextArea } from '../../ui/field.tsx'
import { Form, SubmitRow } from '../../ui/form.tsx'
import { Empty, List, Row } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { Section } from '../../ui/page.tsx'

const SHOWN = 20
const route = api.admin['blocked-domains']

export function BlockedDomains() {
  const blocked = useQuery({ queryKey: ['blocked-domains'], queryFn: () => body(route.$get()) })
  return (
    <Section
      title="Blocked domains"
      description="No one’s browser opens these or their subdomains, in agents’ tabs or in logins."
      action={
        <DialogButton label="Block domains" title="Block domains">
          {(close) => <BlockForm close={close} />}
        </DialogButton>
      }
    >
      <Loaded query={blocked}>{({ domains }) => <Domains domains={domains} />}</Loaded>
    </Section>
  )
}

function Domains({ domains }: { domains: string[] }) {
  const [search, setSearch] = useState('')
  const unblock = useMutation({
    mutationFn: (domain: string) => route[':domain'].$delete({ param: { domain } }),
  })
  if (domains.length === 0) {
    return (
      <Empty icon={Globe} title="No domain is blocked">
        A block takes effect at once, also in tabs that are open.
      </Empty>
    )
  }

  const isLong = domains.length > SHOWN
  const found = domains.filter((domain) => !isLong || domain.includes(search.trim().toLowerCase()))
  return (
    <>
      <ErrorNotice error={unblock.error} />
      {isLong && <SearchField label="Search blocked domains" value={search} onChange={setSearch} />}
      <List>
        {found.slice(0, SHOWN).map((domain) => (
          <Row key={domain} title={domain}>
            <Button
              aria-label={`Unblock ${domain}`}
              busy={unblock.isPending && unblock.variables === domain}
              onClick={() => unblock.mutate(domain)}
            >
              Unblock
            </Button>
          </Row>
        ))}
        {found.length === 0 && <Row title="No blocked domain matches" />}
        {found.length > SHOWN && (
          <Row title={`${found.length - SHOWN} more`} detail="Search to find one." />
        )}
      </List>
    </>
  )
}

/** A comma separates entries, unless it is in the path or query of a pasted address. */
const entriesIn = (text: string) => text.match(/[^\s,;/]+(\/\S*[^\s,;]|\/)?/g) ?? []

function BlockForm({ close }: { close(): void }) {
  const block = useMutation({
    mutationFn: (text: string) => route.$post({ json: { domains: entriesIn(text) } }),
    onSuccess: close,
  })
  return (
    <Form onSubmit={({ domains = '' }) => block.mutate(domains)}>
      <TextArea
        name="domains"
        label="Domains"
        placeholder="example.com"
        hint="One on each line. A pasted address blocks its whole host."
        autoCapitalize="none"
        error={block.error?.message}
      />
      <SubmitRow label="Block" busy={block.isPending} onCancel={close} />
    </Form>
  )
}
