import { isIP } from 'node:net'
import { CodedError } from '@workbench/common'
import { isLoopback } from '@workbench/egress'

/** Longer text is no address, and is refused later for its length. */
const MAX_LENGTH = 4000
const INVISIBLE = /[\u200b-\u200f\u2060\ufeff]/g
/** As a sentence, a JSON file or Markdown has it. Punctuation may follow the closing mark. */
const WRAPPED = /^(?:\[[^\]]*\]\((.*)\)|<(.*)>|\((.*)\)|["'`“”„‘’«](.*)["'`“”‘’»])[.,;]?$/
/** In `localhost:3000`, what follows the colon is a port. */
const SCHEME = /^[a-z][\w+.-]*:(?!\d+([/?#]|$))/i

const invalid = (message: string) => new CodedError('INVALID_SERVER', message)

/** An address as someone has typed or pasted it, without what came along, and with a scheme. */
export function tidyAddress(typed: string): string {
  if (typed.length > MAX_LENGTH) return typed
  let text = typed.replace(INVISIBLE, '').trim()
  for (let inner = WRAPPED.exec(text); inner; inner = WRAPPED.exec(text)) {
    text = inner.slice(1).join('').trim()
  }
  if (/^[^#]*\?[^#]*[.,;]$/.test(text)) {
    throw invalid(
      'The URL ends in a punctuation mark. Remove it, or if it is part of a key, write it as %2E, %2C or %3B.',
    )
  }
  text = text.replace(/[.,;]$/, '')
  return SCHEME.test(text) ? text : withScheme(text.replace(/^\/\//, ''))
}

/** Plain http is assumed only where nothing crosses a network. */
function withScheme(text: string): string {
  const url = URL.parse(`http://${text}`)
  if (!url || /^\/|\s/.test(text)) return text
  if (isLoopback(url)) return `http://${text}`
  // A word alone may be a key that went into the wrong field, and must not be looked up as a name.
  if (/\.[a-z][a-z-]+$|\.xn--[a-z\d-]+$/.test(url.hostname)) return `https://${text}`
  if (url.port || isIP(url.hostname.replace(/[[\]]/g, ''))) {
    throw invalid('Begin the URL with http:// or https://, since a private server may use either.')
  }
  return text
}
