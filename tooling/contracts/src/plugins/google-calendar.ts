import type { Contract } from '../contract.ts'
import { discovery } from '../formats/discovery.ts'

export default { descriptions: [discovery({ file: 'google-calendar-v3' })] } satisfies Contract
