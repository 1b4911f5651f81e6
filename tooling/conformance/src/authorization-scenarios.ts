import { freePort } from '@workbench/fixtures/http'
import { type Session, signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { z } from 'zod'
import type { Suite, Version } from './suite.ts'
import { allPass, type Verdict } from './verdict.ts'

const EXPECTED = 2

/** The suite signs in to workbench's own OAuth server, as an agent would. */
export async function authorizationScenarios(suite: Suite, version: Version): Promise<Verdict> {
  const workbench = await startWorkbench()
  try {
    const session = await signIn(workbench)
    const port = await freePort()
    const callback = `http://127.0.0.1:${port}/callback`
    const registration = await workbench.request('POST', '/oauth/register', {
      body: { redirect_uris: [callback], token_endpoint_auth_method: 'none' },
    })
    const { client_id } = z.object({ client_id: z.string() }).parse(registration.body)

    const flags = {
      '--url': workbench.url,
      '--client-id': client_id,
      '--resource': `${workbench.url}/mcp`,
      '--port': String(port),
      '--spec-version': version,
    }
    const args = ['authorization', ...Object.entries(flags).flat()]
    let consenting: Promise<void> | undefined
    const { results } = await suite(`authorization-${version}`, args, (output) => {
      const [, url] = /^(http\S+code_challenge\S+)\n/m.exec(output) ?? []
      if (url) consenting ??= consent(session, url).catch((error) => abandon(callback, error))
    })
    await consenting
    return allPass(results, [...results.keys()], EXPECTED)
  } finally {
    await workbench.close()
  }
}

/** Does what a person's browser does on the consent page. */
async function consent(session: Session, url: string) {
  const page = (await fetch(url, { redirect: 'manual' })).headers.get('location') ?? ''
  const [, id] = page.split('/authorize/')
  if (!id) throw new Error(`No consent page opened, but "${page}".`)
  const { body } = await session.request('POST', `/api/agents/requests/${id}`, { approve: true })
  await fetch(z.object({ redirectTo: z.string() }).parse(body).redirectTo)
}

/** Fails the scenario with the cause, so that the suite does not wait five minutes. */
async function abandon(callback: string, cause: unknown) {
  await fetch(`${callback}?${new URLSearchParams({ error: String(cause) })}`)
}
