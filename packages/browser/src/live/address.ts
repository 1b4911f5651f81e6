import type { GuardedContext } from '@workbench/cdp-guard'
import { CodedError, isCodedError, messageOf, whyNotLoaded } from '@workbench/common'
import type { Page } from 'playwright-core'
import { HAS_SCHEME } from '../text.ts'

/** What a person typed, as a URL. With no scheme it is https, unless it names the `current` page's host. */
export function readAddress(typed: string, current: string): string {
  const text = typed.trim()
  const here = URL.parse(current)
  const plain = URL.parse(`http://${text}`)
  const scheme = plain && plain.origin === here?.origin ? 'http' : 'https'
  const url = URL.parse(HAS_SCHEME.test(text) ? text : `${scheme}://${text}`)
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url.href
  const message = url
    ? 'Only http and https addresses can be opened.'
    : 'That is not a web address. Write one such as example.com/login.'
  throw new CodedError('INVALID_URL', message)
}

/** Opens a typed address under the context's guard. Gives what to tell the person if that fails. */
export async function openAddress(guarded: GuardedContext, page: Page, typed: string) {
  try {
    await guarded.goto(page, readAddress(typed, page.url()), { waitUntil: 'commit', timeout: 0 })
    return undefined
  } catch (error) {
    if (isCodedError(error)) return error.message
    // A load is aborted when the person stays on the page, or asks for another.
    if (messageOf(error).includes('net::ERR_ABORTED')) return undefined
    const cause = whyNotLoaded(messageOf(error))
    return cause && `The page did not load (${cause}).`
  }
}
