export {
  type BrowserCookie,
  siteCookies,
  toBrowserCookie,
} from './browser-cookie.ts'
export {
  belongsTo,
  type Cookie,
  confineTo,
  isWithin,
  secretValues,
  unexpired,
  withoutToken,
} from './cookie.ts'
export { type CookieFetchOptions, cookieFetch } from './cookie-fetch.ts'
export {
  type CsrfFetchOptions,
  csrfFetch,
  hasOwnCsrfToken,
  isSafeMethod,
} from './csrf/csrf-fetch.ts'
export { type CsrfCache, createCsrfCache } from './csrf/tokens.ts'
export { isDeadResponse, isHtml, isLoggedOutPage } from './dead.ts'
export { cookiesSetBy } from './headers.ts'
export { type Imported, importCookies } from './import/import-cookies.ts'
export { applyChanges, type Jar, memoryJar } from './jar.ts'
export { type ProbeOptions, type ProbeResult, probeSession } from './probe.ts'
export { canonical, domainsOf, type Site, siteUrl } from './site.ts'
export { tokenEntries, tokenHeaderOf, tokenInHeader, tokenOf } from './token.ts'
