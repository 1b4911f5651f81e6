import { useMutation } from '@tanstack/react-query'
import { ChevronLeft } from 'lucide-react'
import { useState } from 'react'
import { useUser } from '../../session/signed-in.tsx'
import { Button, FileButton } from '../../ui/button.tsx'
import { TextField } from '../../ui/field.tsx'
import { Form } from '../../ui/form.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { useWorking } from '../../ui/working.tsx'
import type { ByHand } from '../kind.ts'
import { KINDS } from '../table.ts'
import { Findings } from './findings.tsx'
import { inspect, type Subject } from './inspect.ts'

/** Takes any address or a description's file, shows what it is, and offers the form that adds it. */
export function AddBox({ close }: { close(): void }) {
  const { admin } = useUser()
  const [address, setAddress] = useState('')
  const [byHand, setByHand] = useState<ByHand>()
  const working = useWorking()
  const look = useMutation({
    mutationFn: (subject: Subject) => inspect(subject, working.onProgress),
  })
  const { data: inspection, variables: subject } = look

  if (byHand) {
    return (
      <>
        <div className="-my-2 -ml-3">
          <Button variant="quiet" icon={ChevronLeft} autoFocus onClick={() => setByHand(undefined)}>
            Back
          </Button>
        </div>
        <byHand.Form address={address} close={close} />
      </>
    )
  }

  const isAddable = inspection?.found.some((it) => 'name' in it)
  // A website may still have an API, whose description the person has as a file.
  const hasApi = inspection?.found.some(({ kind }) => kind === 'api' || kind === 'mcp')
  const others = [...KINDS.values()].flatMap((kind) => kind.byHand ?? [])
  return (
    <>
      <Form onSubmit={() => look.mutate({ address })}>
        <div className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-2">
          <TextField
            label="Address"
            inputMode="url"
            placeholder="https://git.example.com"
            hint={
              !isAddable &&
              'An app or a website, an MCP server, a GraphQL endpoint or an API description.'
            }
            value={address}
            onChange={({ target }) => {
              setAddress(target.value)
              // What was found belongs to the old address, and so does any key typed for it.
              look.reset()
            }}
            onPaste={({ currentTarget, clipboardData }) => {
              const isWhole = currentTarget.value === ''
              const pasted = clipboardData.getData('text')
              // Later than the change that the paste makes. Only a full URL is surely not a key.
              if (isWhole && /^\s*https?:\/\//i.test(pasted)) {
                setTimeout(() => look.mutate({ address: pasted }))
              }
            }}
          />
          <div className="mt-6.5 sm:mt-7">
            <Button type="submit" variant={isAddable ? 'plain' : 'primary'} busy={look.isPending}>
              Look up
            </Button>
          </div>
        </div>
      </Form>
      {look.isPending &&
        working.show(subject?.file ? 'Reading the description.' : 'Finding out what is there.')}
      <ErrorNotice error={look.error} />
      {inspection && subject && (
        <Findings inspection={inspection} subject={subject} onRetry={look.mutate} close={close} />
      )}
      {!hasApi && (
        <div className="grid grid-cols-1 gap-2 border-line border-t pt-4">
          <p className="text-muted">Other ways to add one</p>
          <div className="flex flex-wrap gap-2">
            <FileButton
              label="Choose a description file"
              onChosen={(file) => {
                setAddress('')
                look.mutate({ file })
              }}
            />
            {others
              .filter(({ adminsOnly }) => admin || !adminsOnly)
              .map((way) => (
                <Button key={way.label} onClick={() => setByHand(way)}>
                  {way.label}
                </Button>
              ))}
          </div>
        </div>
      )}
    </>
  )
}
