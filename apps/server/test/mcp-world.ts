import { connectClient } from '@workbench/fixtures/mcp-clients'
import { legacyHandler, serveFetch } from '@workbench/fixtures/mcp-serve'
import { onTestFinished } from 'vitest'
import { createPeer } from './mcp-peer.mjs'

export const SECRET = 'live-0123456789abcdef'
export const text = (said) => ({ type: 'text', text: said })
export const jsonIn = ({ content }) => JSON.parse(content[0].text)

/** Serves the peer over Streamable HTTP, and adds it with `SECRET` as its key. */
export async function addPeer(workbench, name) {
  const seen = []
  const { origin, close } = await serveFetch(legacyHandler(() => createPeer(name, seen), new Map()))
  await workbench.mustRun('server', 'add', name, `${origin}/mcp`, '--header', `X-Key: ${SECRET}`)
  return { seen, close }
}

/** A client whose user is called Ada, and whose model shouts. It closes with the test. */
export async function talkingClient(url, key, kind, options = {}) {
  const client = await connectClient(url, key, kind, {
    elicit: () => ({ action: 'accept', content: { name: 'Ada' } }),
    sample: ({ messages }) => ({
      role: 'assistant',
      model: 'test',
      content: text(messages[0].content.text.toUpperCase()),
    }),
    ...options,
  })
  onTestFinished(client.close)
  return client
}
