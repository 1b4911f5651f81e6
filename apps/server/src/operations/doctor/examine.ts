import { messageOf } from '@workbench/common'
import { type Inspection, inspectStore } from '@workbench/store'
import { loadSettings, type Settings } from '../../config/settings.ts'
import { hasDatabase, storeKeys } from '../../config/store-keys.ts'
import { loadRegistry } from '../../plugins.ts'
import { checkBubblewrap } from './bubblewrap.ts'
import { checkChromium } from './chromium.ts'
import { checkDatabase, checkDatabaseCanBeMade, checkKey } from './database.ts'
import { fault, report } from './finding.ts'
import { checkNode } from './node.ts'
import { checkOAuthApps } from './oauth-apps.ts'
import { checkPlugins } from './plugins.ts'
import { checkSettings } from './settings.ts'

export async function examine() {
  await report('Node', () => checkNode(process.versions.node, Date.now()))
  let settings: Settings | undefined
  await report('Settings', () => {
    settings = loadSettings()
    return checkSettings(settings)
  })
  if (settings) await examineWith(settings)
}

async function examineWith(settings: Settings) {
  const inspection = await examineData(settings)
  await report('Chromium', () => checkChromium(settings))
  await report('bubblewrap', () => checkBubblewrap(settings))

  const registry = loadRegistry(settings)
  await report('Plugins', async () => checkPlugins(await registry))
  await report('OAuth apps', async () => checkOAuthApps(settings, await registry, inspection))
  await inspection?.close()
}

/** Gives the database, if it has tables to read. */
async function examineData(settings: Settings): Promise<Inspection | undefined> {
  if (!hasDatabase(settings)) {
    await report('Database', () => checkDatabaseCanBeMade(settings))
    return undefined
  }
  let topic = 'Key'
  try {
    const keys = storeKeys(settings)
    topic = 'Database'
    const inspection = await inspectStore(keys)
    await report('Database', () => checkDatabase(settings, inspection))
    if (inspection.isNew) return await inspection.close().then(() => undefined)
    await report('Key', () => checkKey(settings, inspection))
    return inspection
  } catch (error) {
    await report(topic, () => [fault(messageOf(error))])
    return undefined
  }
}
