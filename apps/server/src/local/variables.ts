import { wholeNumber } from '../config/fields.ts'

export const localVariables = {
  LOCAL_SERVERS_MAX: wholeNumber(1, 10_000).default(40),
  LOCAL_SERVERS_IDLE_SECONDS: wholeNumber(1, 86_400).default(600),
}
