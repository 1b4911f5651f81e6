export type { ProxyOptions } from './options.ts'
export { createProxy, type RawProxy } from './proxy.ts'
export type { Door, Exchange } from './stream/exchange.ts'
