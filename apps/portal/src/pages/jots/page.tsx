import { PanelsTopLeft } from 'lucide-react'
import { useEffect } from 'react'
import { useSearchParams } from 'wouter'
import { Empty, List } from '../../ui/list.tsx'
import { Loaded, Loading } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { JotRow } from './jot-row.tsx'
import { useJots } from './jots.ts'

export function JotsPage() {
  const [params] = useSearchParams()
  // A private jot sends a visitor here to be signed in. Anyone can write the link, so it is checked.
  const wanted = new URL(`${location.origin}/${params.get('open')?.slice(1) ?? ''}`)
  return (
    <Page title="Jots" description="Small sites that your agents have published.">
      {wanted.pathname.startsWith('/j/') ? <GoTo url={wanted.href} /> : <JotList />}
    </Page>
  )
}

function GoTo({ url }: { url: string }) {
  useEffect(() => location.replace(url + location.hash), [url])
  return <Loading />
}

function JotList() {
  return (
    <Loaded query={useJots()}>
      {(jots) =>
        jots.length === 0 ? (
          <Empty icon={PanelsTopLeft} title="No jots yet">
            Ask your agent to publish a report or a dashboard as a jot. It stays private until you
            share it.
          </Empty>
        ) : (
          <List>
            {jots.map((jot) => (
              <JotRow key={jot.name} jot={jot} />
            ))}
          </List>
        )
      }
    </Loaded>
  )
}
