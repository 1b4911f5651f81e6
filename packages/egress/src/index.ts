export { type AddressClass, classifyAddress } from './address-class.ts'
export { type AddressRule, createAddressRule, type Target, type Verdict } from './address-rule.ts'
export { decodeReply } from './body.ts'
export { type DialOptions, dialChecked } from './connector.ts'
export { type CredentialFetchOptions, coversOrigin, credentialFetch } from './credential-fetch.ts'
export { type Dial, type Resolve, systemDial, systemResolve } from './dial.ts'
export { createEgress, type Egress, type EgressOptions } from './egress.ts'
export { guardGlobalFetch } from './global-fetch.ts'
export { isHeaderValue, readHeaders } from './headers.ts'
export { hasValidHost } from './host-entry.ts'
export { createHostList, type HostList, isEncryptedOrLocal, isLoopback } from './host-list.ts'
export {
  createOutboundProxy,
  type OutboundProxy,
  type OutboundProxyOptions,
  type Route,
} from './outbound-proxy.ts'
export { followRedirects } from './redirects.ts'
export type { NodeReply } from './reply.ts'
export { type EgressFetch, type EgressInit, isSized, isStream } from './request.ts'
export { toNodeReply } from './response.ts'
export { type ProxyServer, parseProxyUrl } from './tunnel.ts'
