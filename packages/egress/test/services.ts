import { startService } from '@workbench/fixtures/http'
import { onTestFinished } from 'vitest'
import { createEgress } from '../src/index.ts'

/** A loopback service that closes with the test. */
export async function serve(handle = () => ({ ok: true }), host = '127.0.0.1') {
  const service = await startService(handle, host)
  onTestFinished(() => service.close())
  return service
}

/** Redirects with `?status=` to `?to=`, and answers 200 when there is no `to`. */
export function redirector(request, response) {
  const query = new URL(request.url, 'http://service').searchParams
  if (!query.has('to')) return { ok: true }
  return response.writeHead(Number(query.get('status')), { location: query.get('to') }).end()
}

export function via(service, to, status = 302) {
  return `${service.url}/?${new URLSearchParams({ to, status })}`
}

export function egressFor(options) {
  const egress = createEgress(options)
  onTestFinished(() => egress.close())
  return egress
}

export function failureOf(promise) {
  return promise.then(
    () => Promise.reject(new Error('Expected a failure')),
    (error) => error,
  )
}
