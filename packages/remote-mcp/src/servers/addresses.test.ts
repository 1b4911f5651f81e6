import { createEgress } from '@workbench/egress'
import { expect, onTestFinished, test } from 'vitest'
import { createFetches } from './addresses.ts'

test('an address that is no URL gets the coded error of egress', async () => {
  const egress = createEgress({})
  onTestFinished(() => egress.close())
  const { plain } = createFetches(egress)({
    spec: { url: 'http://127.0.0.1/mcp' },
    trust: 'member',
  })
  await expect(plain('no address')).rejects.toMatchObject({ code: 'INVALID_URL' })
})
