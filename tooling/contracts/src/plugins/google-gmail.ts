import type { Contract } from '../contract.ts'
import { discovery } from '../formats/discovery.ts'

export default { descriptions: [discovery({ file: 'google-gmail-v1' })] } satisfies Contract
