export { closeContext, closePage } from './close.ts'
export { limitedTo, unlessAborted, within } from './time-limit.ts'
