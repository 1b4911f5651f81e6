import { mkdir, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { CodedError, closePage, messageOf } from '@workbench/common'
import type { Browser } from 'playwright-core'
import { PROXY_HOST, type SocksProxy } from './proxy.ts'

const DISABLED_FEATURES = [
  // Even headless, each window would render the address bar's popups: over half the CPU of a start.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  // Chromium reads only the last such flag, so those that Playwright relies on are named again.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'ThirdPartyStoragePartitioning',
  'Translate',
]

const FLAGS = [
  `--disable-features=${DISABLED_FEATURES}`,
  // SOCKS carries TCP only, so nothing may use UDP.
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  // Chromium looks no name up itself, as it would for WebRTC and DNS prefetch.
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${PROXY_HOST}`,
  '--disable-background-networking',
  '--disable-auto-reload',
  '--disable-sync',
  '--password-store=basic',
  '--use-mock-keychain',
]

/** Every context inherits these from the profile. */
const PREFERENCES = {
  // `file:` and the like pass through no proxy. Intercepting them over CDP slows every request.
  policy: {
    url_blocklist: ['*', 'chrome://*', 'view-source:*'],
    url_allowlist: ['http://*', 'https://*', 'about:blank', 'data:*'],
  },
  credentials_enable_service: false,
  autofill: { profile_enabled: false, credit_card_enabled: false },
}

export interface ChromiumOptions {
  executablePath: string
  sandbox: boolean
  proxy: SocksProxy
  /** A directory for everything that Chromium writes. */
  scratch: string
}

/** Without `<-loopback>`, Chromium reaches loopback and link-local addresses directly. */
export function proxySettings({ port }: SocksProxy): { server: string; bypass: string } {
  return { server: `socks5://${PROXY_HOST}:${port}`, bypass: '<-loopback>' }
}

/** Playwright drives it over a pipe, and Chromium exits when that pipe closes. */
export async function startChromium(options: ChromiumOptions): Promise<Browser> {
  const { executablePath, sandbox, proxy, scratch } = options
  const { chromium } = await import('playwright-core')
  // Only a persistent launch takes a prepared profile. Its own context stays unused.
  const unused = await chromium
    .launchPersistentContext(await createProfile(scratch), {
      executablePath,
      args: FLAGS,
      chromiumSandbox: sandbox,
      proxy: proxySettings(proxy),
      acceptDownloads: false,
      artifactsDir: scratch,
      env: {
        PATH: '/usr/local/bin:/usr/bin:/bin',
        // The user's fonts and trusted certificates are there.
        HOME: homedir(),
        TMPDIR: scratch,
        XDG_CONFIG_HOME: scratch,
      },
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch((cause) => Promise.reject(launchFailure(options, cause)))

  await Promise.allSettled(unused.pages().map((page) => closePage(page)))
  const browser = unused.browser()
  if (browser?.isConnected()) return browser
  await unused.close()
  throw launchFailure(options, new Error('it exited at once.'))
}

async function createProfile(scratch: string): Promise<string> {
  const profile = join(scratch, 'profile')
  await mkdir(join(profile, 'Default'), { recursive: true })
  await writeFile(join(profile, 'Default', 'Preferences'), JSON.stringify(PREFERENCES))
  return profile
}

function launchFailure({ executablePath, sandbox }: ChromiumOptions, cause: unknown): CodedError {
  const log = messageOf(cause)
  const sandboxFailed =
    sandbox && /sandboxing failed|No usable sandbox|without --no-sandbox/.test(log)
  const why = sandboxFailed
    ? 'its sandbox cannot run here. Allow user namespaces, or turn the sandbox off.'
    : log.split('\n')[0]
  return new CodedError('BROWSER_LAUNCH_FAILED', `${executablePath} did not start: ${why}`, {
    details: { reason: sandboxFailed ? 'sandbox' : 'other' },
    cause,
  })
}
