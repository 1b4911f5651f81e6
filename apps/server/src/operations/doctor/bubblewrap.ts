import { createRunner } from '@workbench/confine'
import type { Settings } from '../../config/settings.ts'
import { type Finding, note, ok } from './finding.ts'

export async function checkBubblewrap({ env, DATA_DIR }: Settings): Promise<Finding[]> {
  // This runner only probes, so it writes nothing.
  const runner = createRunner({ packages: DATA_DIR, hidden: [], environment: env, egress: {} })
  const reason = await runner.whyNotConfined()
  return [reason ? note(`Local servers cannot be confined. ${reason}`) : ok('It starts a sandbox.')]
}
