// A thread imports this by its address, so the bundle must keep it apart: import it only with `import()`.
import { type Message, toMessage } from './message.ts'

export const moduleUrl = import.meta.url

/** Long texts are cut, except that of the message at `wholeTs`. */
export const toMessages = (messages: Message[], wholeTs?: string) =>
  messages.map((message) => toMessage(message, { whole: message.ts === wholeTs }))
