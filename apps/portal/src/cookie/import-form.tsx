import { useMutation } from '@tanstack/react-query'
import { FileUp } from 'lucide-react'
import { useRef } from 'react'
import type { ConnectProps } from '../connecting/props.ts'
import { Button } from '../ui/button.tsx'
import { TextArea } from '../ui/field.tsx'
import { Actions, Form } from '../ui/form.tsx'
import { ConnectError } from './connect-error.tsx'
import { connectTargetOf, sessionRoute } from './routes.ts'

/** The server takes no larger body. */
const MAX_FILE_MB = 1

function read(file: File) {
  if (file.size <= MAX_FILE_MB * 1_000_000) return file.text()
  throw new Error(`That file is over ${MAX_FILE_MB} MB. Export the cookies of this site alone.`)
}

export function ImportForm(props: ConnectProps & { host: string }) {
  const picker = useRef<HTMLInputElement>(null)
  const send = useMutation({
    async mutationFn({ source, force = false }: { source: File | string; force?: boolean }) {
      const text = source instanceof File ? await read(source) : source
      await sessionRoute.import.$post({ ...connectTargetOf(props, force), json: { text } })
    },
    onSuccess: props.onConnected,
  })

  return (
    <Form onSubmit={({ cookies = '' }) => send.mutate({ source: cookies })}>
      <TextArea
        name="cookies"
        label={`Cookies for ${props.host}`}
        placeholder="session=…"
        autoCapitalize="none"
        autoComplete="off"
        hint="In your browser's developer tools, open Network, right-click a request to the site, and choose Copy as cURL. A Cookie header, rows of the cookie table, a cookies.txt or JSON also work. Other sites' cookies are left out."
      />
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? []
          if (file) send.mutate({ source: file })
          // So that the same file, once mended, can be chosen again.
          currentTarget.value = ''
        }}
      />
      <ConnectError
        error={send.error}
        onForce={() => send.variables && send.mutate({ ...send.variables, force: true })}
      />
      <Actions>
        <Button icon={FileUp} onClick={() => picker.current?.click()}>
          Import a file
        </Button>
        <Button type="submit" variant="primary" busy={send.isPending}>
          Import
        </Button>
      </Actions>
    </Form>
  )
}
