export { getCookies, setCookie } from './cookies.ts'
export { getHeaders } from './headers.ts'
