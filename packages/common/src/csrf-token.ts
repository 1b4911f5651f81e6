import { CodedError } from './errors.ts'
import { readForms } from './forms.ts'
import { readAtMost } from './read.ts'
import type { Fetch } from './types.ts'

const MAX_PAGE_MIB = 8
const MAX_REDIRECTS = 5

/** The name of the `<meta>` tag or the form field that holds a CSRF token. */
export type CsrfPlace = { meta: string } | { field: string }

/** Loads a page, through redirects on its own origin, and gives its token. Throws `UPSTREAM_ERROR`. */
export async function loadCsrfToken(fetch: Fetch, page: string | URL, place: CsrfPlace) {
  const { origin, pathname } = new URL(page)
  const failure = (problem: string) =>
    new CodedError('UPSTREAM_ERROR', `No CSRF token could be had: ${pathname} ${problem}.`)

  async function load(url: URL, redirects: number): Promise<Response> {
    const response = await fetch(url, { headers: { accept: 'text/html,*/*' }, redirect: 'manual' })
    const location = response.status >= 300 && response.headers.get('location')
    const next = location && URL.parse(location, url.href)
    if (!next || next.origin !== origin || redirects === MAX_REDIRECTS) return response
    await response.body?.cancel()
    return load(next, redirects + 1)
  }

  const { body, ok, status } = await load(new URL(page), 0)
  const tooLarge = () => failure(`is over ${MAX_PAGE_MIB} MiB`)
  const html = (await readAtMost(body, MAX_PAGE_MIB * 2 ** 20, tooLarge)).toString()
  const { forms, loose, meta } = await readForms(html, page)
  const token =
    'meta' in place
      ? meta.get(place.meta)
      : [...forms.flatMap(({ fields }) => fields), ...loose].find(
          ({ name, values }) => name === place.field && values[0],
        )?.values[0]
  if (token) return token
  const wanted = 'meta' in place ? `<meta name="${place.meta}">` : `field "${place.field}"`
  throw failure(ok ? `has no ${wanted} with a value` : `answered ${status}`)
}
