// An agent subscribes once, and cannot know that its session with the server has been replaced, as
// when a local server restarts. So what it asked to hear is asked for again in the next session.
import type { Link } from '../upstream.ts'
import { type Request, sendRequest } from './request.ts'

const MAX_KEPT = 1000
const MAX_URI_LENGTH = 2000
const nothing = () => {}

/** The resources that one agent has subscribed to on one server, and its log level. */
export class Subscriptions {
  readonly #uris = new Set<string>()
  #level: string | undefined

  static areChangedBy = ({ method }: Request) =>
    method === 'logging/setLevel' ||
    method === 'resources/subscribe' ||
    method === 'resources/unsubscribe'

  get hasResources() {
    return this.#uris.size > 0
  }

  /** Takes note of a request that the server has accepted. */
  note({ method, params }: Request) {
    const uri = String(params?.uri)
    if (method === 'logging/setLevel') this.#level = String(params?.level)
    else if (method === 'resources/unsubscribe') this.#uris.delete(uri)
    else if (this.#uris.size < MAX_KEPT && uri.length <= MAX_URI_LENGTH) this.#uris.add(uri)
  }

  /** A refusal is ignored, as for a resource that has gone, since no call waits for it. */
  renew(link: Link, signal: AbortSignal) {
    const sender = {
      agentId: '',
      signal,
      progress: nothing,
      notify: nothing,
      conceal: nothing,
      sending: nothing,
      ask: () => Promise.reject(new Error('No call is running.')),
    }
    const send = async (request: Request) => sendRequest(link, request, sender)
    const level = this.#level
    if (level) send({ method: 'logging/setLevel', params: { level } }).catch(nothing)
    const subscribeAll = async () => {
      for (const uri of this.#uris) {
        await send({ method: 'resources/subscribe', params: { uri } }).catch(nothing)
      }
    }
    void subscribeAll()
  }
}
