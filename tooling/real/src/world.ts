import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { connectAgent } from '@workbench/fixtures/agent'
import { launchChromium } from '@workbench/fixtures/chromium'
import { signIn, signInPage } from '@workbench/fixtures/session'
import { OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import type { Page } from 'playwright-core'
import { startRefusingProxy } from './sandbox.ts'

const PLUGINS = fileURLToPath(new URL('../plugins', import.meta.url))

/** The files of some of `plugins/`, with the address that they are written for moved to `url`. */
export function pluginsAt(url: string, names: string[]): Record<string, string> {
  const files = readdirSync(PLUGINS, { recursive: true, encoding: 'utf8' }).filter(
    (file) => file.endsWith('.ts') && names.some((name) => file.startsWith(`${name}/`)),
  )
  const read = (file: string) => readFileSync(join(PLUGINS, file), 'utf8')
  return Object.fromEntries(
    files.map((file) => [file, read(file).replaceAll('http://127.0.0.1:3000', url)]),
  )
}

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).click()

/** A running workbench, with its owner's portal session and a browser in which they are signed in. */
export async function startWorld(plugins?: Record<string, string>, settings = {}) {
  const proxy = await startRefusingProxy()
  // Names go to the proxy too, so workbench neither reaches nor looks up any other host.
  const env = { HTTPS_PROXY: proxy.url, HTTP_PROXY: proxy.url, EGRESS_TRUST_PROXY: 'on' }
  const [workbench, browser] = await Promise.all([
    startWorkbench({ plugins, env: { ...env, ...settings } }),
    launchChromium(),
  ])
  const context = await browser.newContext({ baseURL: workbench.url })
  context.setDefaultTimeout(60_000)
  const page = await context.newPage()
  const [session] = await Promise.all([signIn(workbench), signInPage(page, workbench)])

  return {
    workbench,
    session,
    page,
    /** The official MCP client, with a new key made with these flags of `key create`. */
    agent: async (...flags: string[]) =>
      connectAgent(`${workbench.url}/mcp`, await workbench.createKey(OWNER, ...flags)),
    close: () => Promise.all([browser.close(), workbench.close(), proxy.close()]),
  }
}
