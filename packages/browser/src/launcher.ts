import { type GuardedBrowser, type LaunchOptions, launchGuarded } from '@workbench/cdp-guard'
import { CodedError, isCodedError, messageOf } from '@workbench/common'

export interface LauncherOptions extends Omit<LaunchOptions, 'executablePath'> {
  /** Asked each time, so that a Chromium installed later needs no restart. */
  findChromium(): string | undefined
}

const NOT_FOUND =
  'No Chromium was found on the server. An admin can install it ("apt install chromium", or Google Chrome on a Mac), or set CHROMIUM_PATH to the path of the program.'
const NO_SANDBOX = ' The setting for that is BROWSER_SANDBOX=off.'

export interface Launcher {
  available(): boolean
  /** Gives the program's path, or throws `BROWSER_UNAVAILABLE`. */
  check(): string
  launch(): Promise<GuardedBrowser>
}

export function createLauncher({ findChromium, ...options }: LauncherOptions): Launcher {
  function check(): string {
    const path = findChromium()
    if (path) return path
    throw new CodedError('BROWSER_UNAVAILABLE', NOT_FOUND)
  }

  return {
    check,
    available: () => findChromium() !== undefined,
    launch: () =>
      launchGuarded({ ...options, executablePath: check() }).catch((cause) => {
        const hint = isCodedError(cause) && cause.details.reason === 'sandbox' ? NO_SANDBOX : ''
        throw new CodedError('BROWSER_UNAVAILABLE', messageOf(cause) + hint, { cause })
      }),
  }
}
