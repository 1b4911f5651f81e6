import { messageOf } from '@workbench/common'

export interface Finding {
  /** Only a fault makes the command fail. */
  level: 'ok' | 'note' | 'fault'
  /** Unless all is well, it ends with how to mend it. */
  text: string
}

export const ok = (text: string): Finding => ({ level: 'ok', text })
export const note = (text: string): Finding => ({ level: 'note', text })
export const fault = (text: string): Finding => ({ level: 'fault', text })

/** A check that throws has found a fault, and the other checks go on. */
export async function report(topic: string, check: () => Finding[] | Promise<Finding[]>) {
  const findings = await Promise.resolve()
    .then(check)
    .catch((error) => [fault(messageOf(error))])
  for (const { level, text } of findings) {
    if (level === 'fault') process.exitCode = 1
    console.log(`${level.padEnd(5)}  ${topic}: ${text.replaceAll('\n', '\n         ')}`)
  }
}
