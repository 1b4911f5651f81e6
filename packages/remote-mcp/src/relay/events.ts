const LINE_BREAK = /\r\n|\r|\n/
const EVENT_END = /(?<=\n\n|\r\r|\n\r\n)/

const linesOf = (event: string) => event.split(LINE_BREAK).filter(Boolean)
const isData = (line: string) => line.startsWith('data:')

export const endsAnEvent = (text: string) => EVENT_END.test(text)

/** The server-sent events in a text, each as it was sent. The last may be incomplete. */
export const splitEvents = (text: string) => text.split(EVENT_END)

export const dataOf = (event: string) =>
  linesOf(event)
    .filter(isData)
    .map((line) => line.slice('data:'.length))
    .join('\n')

/** The same event with other data, of one line. */
export const withData = (event: string, data: string) =>
  [...linesOf(event).filter((line) => !isData(line)), `data: ${data}`, '', ''].join('\n')
