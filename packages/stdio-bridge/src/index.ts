export { type BridgeOptions, bridgeStdio } from './bridge.ts'
