import { readApi, toolsOf } from '@workbench/api-tools'
import { stringifyJson } from '@workbench/common'
import { startService } from '@workbench/fixtures/http'
import { runTool } from '@workbench/plugin-sdk/testing'
import { onTestFinished } from 'vitest'
import { documentOf, draftTools } from '../src/index.ts'

export const page = (html, status = 200) =>
  new Response(`<!doctype html>${html}`, { status, headers: { 'content-type': 'text/html' } })
export const redirect = (location) => new Response(null, { status: 302, headers: { location } })
export const json = (body, method = 'POST', headers = {}) => ({
  method,
  headers: { 'content-type': 'application/json', ...headers },
  body: stringifyJson(body),
})
export const form = (fields, headers = {}) => ({
  method: 'POST',
  headers,
  body: new URLSearchParams(fields),
})

/** A site on loopback, and a visitor whose requests to it are recorded. */
export async function startSite(answer) {
  const service = await startService(async (request, response) => {
    const given = await answer({ ...request, url: new URL(request.url, service.url) })
    const reply = given instanceof Response ? given : Response.json(given ?? {})
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text())
  })
  onTestFinished(service.close)
  const recording = { exchanges: [], typed: [] }

  async function send(by, path, init) {
    const request = new Request(new URL(path, service.url), { ...init, redirect: 'manual' })
    const { method, url } = request
    const [at, body] = [Date.now(), (await request.clone().text()) || undefined]
    const response = await fetch(request)
    const reply = {
      status: response.status,
      headers: [...response.headers],
      body: await response.text(),
    }
    recording.exchanges.push({ at, by, method, url, headers: [...request.headers], body, reply })
    return reply.body
  }

  /** Drafts the recording, and gives the function that calls its first tool. */
  async function learn({ asHar = false, edit = (it) => it, ...options } = {}) {
    const typed = asHar ? undefined : recording.typed
    const drafted = await draftTools(
      { ...recording, typed },
      { origins: [service.url], ...options },
    )
    const tools = drafted.tools.map(edit)
    const document = documentOf({ title: 'Desk', origin: service.url }, tools)
    async function call(args, send = fetch) {
      const api = await readApi({ content: stringifyJson(document) })
      const [tool] = toolsOf(api, { name: 'desk', origins: options.origins ?? [] })
      return runTool(tool, args, { fetch: send })
    }
    const offered = tools[0]?.arguments.filter((it) => !it.fixed).map((it) => it.name)
    return { ...drafted, tool: tools[0], offered, document, call }
  }

  return {
    url: service.url,
    requests: service.requests,
    recording,
    open: (path, init) => send('document', path, init),
    ajax: (path, init) => send('script', path, init),
    type: (value, more) => recording.typed.push({ at: Date.now(), value, ...more }),
    last: () => service.requests.at(-1),
    learn,
  }
}
