import { createPolicy, findChromium, launchGuarded } from '@workbench/cdp-guard'
import { isCodedError, messageOf } from '@workbench/common'
import type { Settings } from '../../config/settings.ts'
import { type Finding, fault, note, ok } from './finding.ts'

const INSTALL = 'Install it ("apt install chromium", or Google Chrome on a Mac)'

export async function checkChromium(settings: Settings): Promise<Finding[]> {
  const { CHROMIUM_PATH: path, BROWSER_SANDBOX: sandbox = process.getuid?.() !== 0 } = settings
  const executablePath = findChromium({ path, searchPath: settings.env.PATH })
  if (!executablePath) {
    if (path) return [fault(`${path} is not a program. Correct CHROMIUM_PATH, or unset it.`)]
    return [note(`Not found, so the browser and cookie sign-in are off. ${INSTALL}.`)]
  }
  try {
    await openOnePage(executablePath, sandbox)
  } catch (error) {
    const isSandbox = isCodedError(error) && error.details.reason === 'sandbox'
    const advice = isSandbox
      ? 'The setting for that is BROWSER_SANDBOX=off.'
      : `${INSTALL} again, or set CHROMIUM_PATH.`
    return [fault(`${messageOf(error)}\n${advice}`)]
  }
  if (sandbox) return [ok(`${executablePath} starts, in its sandbox.`)]
  const advice = 'To have it, run as a user other than root, with BROWSER_SANDBOX unset.'
  return [note(`${executablePath} starts, without its sandbox. ${advice}`)]
}

async function openOnePage(executablePath: string, sandbox: boolean) {
  const browser = await launchGuarded({ executablePath, sandbox })
  try {
    const { context } = await browser.newContext(createPolicy())
    const page = await context.newPage()
    await page.title()
  } finally {
    await browser.close()
  }
}
