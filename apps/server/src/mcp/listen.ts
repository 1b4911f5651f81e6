import { isRecord } from '@workbench/common'
import type { McpNotification } from '@workbench/core'
import type { Fields, MetaCall } from '@workbench/gateway'
import { type Endpoint, MCP, type RpcRequest } from './protocol.ts'
import type { Reply } from './reply.ts'

const MAX_SUBSCRIBED = 100
const LISTS = ['tools', 'prompts', 'resources']

/** Answers `subscriptions/listen`, by which a 2026-07-28 client hears of the changes that it names. */
export async function subscribe(
  endpoint: Endpoint,
  call: MetaCall,
  { id, params }: RpcRequest,
  reply: Reply,
): Promise<Fields> {
  const wanted = params?.notifications as Fields & { resourceSubscriptions?: string[] }
  const { capabilities } = await endpoint.greeting(call)
  const can = (list: string, what: string) => {
    const capability = capabilities[list]
    return isRecord(capability) && capability[what] === true
  }

  const lists = LISTS.filter((list) => wanted[`${list}ListChanged`] && can(list, 'listChanged'))
  const uris: string[] = []
  const asked = can('resources', 'subscribe') ? (wanted.resourceSubscriptions ?? []) : []
  for (const uri of asked.slice(0, MAX_SUBSCRIBED)) {
    // The acknowledgement tells the client which of them were refused.
    await endpoint.request('resources/subscribe', { uri }, call).then(
      () => uris.push(uri),
      () => {},
    )
  }

  const _meta = { [`${MCP}subscriptionId`]: id }
  const notifications: Fields = Object.fromEntries(lists.map((it) => [`${it}ListChanged`, true]))
  if (uris.length > 0) notifications.resourceSubscriptions = uris
  const opened = () =>
    reply.send({
      method: 'notifications/subscriptions/acknowledged',
      params: { notifications, _meta },
    })
  function notify({ method, params }: McpNotification) {
    const isWanted =
      method === 'notifications/resources/updated'
        ? uris.includes(String(params?.uri))
        : lists.some((list) => method === `notifications/${list}/list_changed`)
    if (isWanted) reply.send({ method, params: { ...params, _meta } })
  }

  if (!endpoint.listen || lists.length + uris.length === 0) opened()
  else await hear(endpoint, { ...call, line: { notify } }, opened)
  return { _meta }
}

/** Listens until the call's signal aborts, which is the usual end and so no failure. */
export const hear = (endpoint: Endpoint, call: MetaCall, opened: () => void) =>
  endpoint.listen?.(call, opened).catch((error) => {
    if (!call.signal?.aborted) throw error
  })

/** A stream that only listens would hold up a shutdown for ever, so that aborts it. */
export async function untilStopping<T>(
  stopping: AbortSignal,
  controller: AbortController,
  work: () => Promise<T>,
) {
  const stop = () => controller.abort()
  if (stopping.aborted) stop()
  stopping.addEventListener('abort', stop)
  return work().finally(() => stopping.removeEventListener('abort', stop))
}
