export { isOverride } from '@workbench/plugin-sdk'

const OVERRIDING_HEADER =
  /^(x-(http-)?method(-override)?|x-(original|rewrite|override)-(url|uri|method|host)|x-forwarded-.*|x-host|forwarded)$/
/** HTTP itself sets these. */
const TRANSPORT_HEADER =
  /^(host|connection|keep-alive|upgrade|te|trailer|expect|content-length|transfer-encoding|proxy-.*)$/
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/

export function isSettableHeader(name: string): boolean {
  const plain = name.toLowerCase().replaceAll('_', '-')
  return HEADER_NAME.test(name) && !OVERRIDING_HEADER.test(plain) && !TRANSPORT_HEADER.test(plain)
}

export const OVERRIDE_REFUSED = 'This would change the method or the address of the request'
