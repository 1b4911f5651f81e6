import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

const USUAL_PLACES = [
  ...['/usr/bin', '/usr/local/bin', '/snap/bin'].flatMap(candidatesIn),
  '/opt/google/chrome/chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
]

/**
 * Looks in `searchPath`, a list like PATH, then in the usual places.
 * A `path` is the only candidate, so that a typing error does not start some other browser.
 */
export function findChromium(
  options: { path?: string | undefined; searchPath?: string | undefined } = {},
): string | undefined {
  const { path, searchPath = '' } = options
  if (path) return isProgram(path) ? path : undefined
  const directories = searchPath.split(delimiter).filter(isAbsolute)
  return [...directories.flatMap(candidatesIn), ...USUAL_PLACES].find(isProgram)
}

function candidatesIn(directory: string): string[] {
  return NAMES.map((name) => join(directory, name))
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
