import type { CopiedRequest } from './request.ts'
import { shellWords } from './shell-words.ts'

const CURL = /^curl(\.exe)?$/i
/** The options whose value could be taken for an option or an address. */
const TAKES_VALUE =
  /^(-[AdeFHbouxX]|--(data.*|json|form|referer|proxy|user.*|header|cookie|output))$/

/** What "Copy as cURL" wrote: one request, or several after "Copy all". Nothing for other text. */
export function curlRequests(pasted: string): CopiedRequest[] | undefined {
  // A paste from a terminal brings its prompt along.
  const command = pasted.trim().replace(/^[$%>]\s+/, '')
  if (!/^curl(\.exe)?\s/i.test(command)) return undefined
  const requests: CopiedRequest[] = []
  const words = shellWords(command).values()
  for (const word of words) {
    const request = requests.at(-1)
    if (!request || CURL.test(word)) {
      requests.push({ headers: [] })
      continue
    }
    const [option = '', value = ''] = TAKES_VALUE.test(word)
      ? [word, words.next().value]
      : [word.slice(0, 2), word.slice(2)]
    const colon = value.indexOf(':')
    if (option === '-b' || option === '--cookie') request.headers.push(['cookie', value])
    else if (option === '-H' || option === '--header') {
      if (colon > 0) request.headers.push([value.slice(0, colon), value.slice(colon + 1)])
    } else if (/^https?:\/\//i.test(word)) request.url ??= word
  }
  return requests.map((request) => ({ url: '', ...withoutFirefoxCarets(request) }))
}

/** Some versions of Firefox put cmd's `^` before each `&` and `|`, even in a command for bash. */
function withoutFirefoxCarets(request: CopiedRequest): CopiedRequest {
  const isFirefox = request.headers.some(([, value]) => /^\s*Mozilla\/.* Firefox\//.test(value))
  if (!isFirefox || request.headers.some(([, value]) => /(?<!\^)[&|]/.test(value))) return request
  return {
    ...request,
    headers: request.headers.map(([name, value]) => [name, value.replace(/\^(?=[&|])/g, '')]),
  }
}

/** The last quote is optional, or text that never closes one would be scanned again from each. */
const STRING = /"((?:[^"`]|`.)*)"?/gs

const fromPowerShell = (text: string) =>
  text.replace(/`(.)|\$\(\[char\](\d+)\)/gs, (_, char, code) => char ?? String.fromCharCode(code))

/** What "Copy as PowerShell" wrote. Each request's cookies come before its `-Uri`, and its headers after. */
export function powerShellRequests(pasted: string): CopiedRequest[] | undefined {
  if (!/^\s*(\$session\s*=\s*New-Object|Invoke-(WebRequest|RestMethod))\s/i.test(pasted)) {
    return undefined
  }
  const requests: CopiedRequest[] = []
  let cookies: CopiedRequest['headers'] = []
  let previous = { end: 0, value: '', before: '' }
  for (const { 0: whole, 1: quoted = '', index } of pasted.matchAll(STRING)) {
    const value = fromPowerShell(quoted)
    const before = pasted.slice(previous.end, index).trim()
    if (/-Uri$/i.test(before)) {
      requests.push({ url: value, headers: cookies })
      cookies = []
    } else if (before === ',' && /\.Cookie\($/i.test(previous.before)) {
      cookies.push(['cookie', `${previous.value}=${value}`])
    } else if (before === '=') requests.at(-1)?.headers.push([previous.value, value])
    previous = { end: index + whole.length, value, before }
  }
  return requests.length > 0 ? requests : [{ url: '', headers: cookies }]
}
