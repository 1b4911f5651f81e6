import { existsSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { cannotConfine, createWorld } from '../../test/world.ts'
import { removeTree } from './remove.ts'

test.skipIf(cannotConfine)('a home is removed whatever is in it, and nothing else is', async () => {
  const world = createWorld()
  const home = world.at('app/data/homes/one')
  await world.sh(`ln -s <root>/person link; mkdir cache; touch cache/file; chmod 500 cache
    mkdir -p $(printf '%0200d/' $(seq 30))`)
  await expect(rm(home, { recursive: true })).rejects.toThrow(/ENAMETOOLONG|EACCES/)
  await removeTree(home)
  expect(existsSync(home)).toBe(false)
  expect(statSync(world.at('person/diary')).size).toBe(10)
  await removeTree(home)
})
