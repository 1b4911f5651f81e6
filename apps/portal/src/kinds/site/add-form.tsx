import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useLocation } from 'wouter'
import { api, body } from '../../api/client.ts'
import { NoChromium } from '../../live/no-chromium.tsx'
import { useBrowserStatus } from '../../live/status.ts'
import { TextField } from '../../ui/field.tsx'
import { Form, type FormValues, SubmitRow } from '../../ui/form.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'
import type { Finding } from '../add/inspect.ts'
import { FoundHeading, NameField, SharedChoice } from '../controls.tsx'
import { startLogin } from './open-window.ts'

const ABOUT = 'You log in once. workbench learns how, and your agents use the site as you.'

export function AddFoundSite({ found, close }: { found: Finding<'website'>; close(): void }) {
  return (
    <AddForm name={found.name} close={close}>
      <FoundHeading title={new URL(found.url).host} kind="Website">
        {ABOUT}
      </FoundHeading>
      <input type="hidden" name="url" value={found.url} />
      {found.apiProblem && <Notice title="Its API cannot be added">{found.apiProblem}</Notice>}
    </AddForm>
  )
}

export function AddByHand({ address, close }: { address: string; close(): void }) {
  return (
    <AddForm close={close}>
      <p className="text-muted">{ABOUT}</p>
      <AddressField value={address} />
    </AddForm>
  )
}

export function AddressField(props: { value: string; onChange?(url: string): void }) {
  return (
    <TextField
      name="url"
      label="Address"
      inputMode="url"
      placeholder="https://wiki.example.com"
      hint="Its front page or its login page."
      defaultValue={props.value}
      onChange={({ target }) => props.onChange?.(target.value)}
    />
  )
}

function AddForm(props: { name?: string; close(): void; children: ReactNode }) {
  const [, navigate] = useLocation()
  const hasBrowser = useBrowserStatus().data?.available ?? true
  const add = useMutation({
    mutationFn({ name = '', url, shared }: FormValues) {
      const json = { kind: 'site', name, shared: Boolean(shared), settings: { url } }
      return body(api.integrations.$post({ json }))
    },
    onSuccess({ name }) {
      navigate(`/integrations/${name}`)
      if (hasBrowser) startLogin({ name, account: 'default' })
    },
  })
  return (
    <Form onSubmit={add.mutate}>
      {props.children}
      <NameField suggested={props.name} />
      <SharedChoice hint="Each person logs in for themselves. Your session and password stay yours." />
      {!hasBrowser && (
        <NoChromium title="Logging in here needs Chromium, but you can import cookies" />
      )}
      <ErrorNotice error={add.error} />
      <SubmitRow
        label={hasBrowser ? 'Add and log in' : 'Add and import cookies'}
        busy={add.isPending}
        onCancel={props.close}
      />
    </Form>
  )
}
