import { spawn } from 'node:child_process'
import { mkdir, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { CodedError, messageOf } from '@workbench/common'
import type { Browser } from 'playwright-core'
import { FLAGS } from './flags.ts'
import { capMemory, type MemoryCap } from './memory-cap.ts'
import { pipeTo } from './pipe.ts'
import { PROXY_HOST, type SocksProxy } from './proxy.ts'

const START_MS = 180_000
/** Enough of what Chromium prints to tell why it did not start. */
const LOG_LENGTH = 20_000

/** Every context inherits these from the profile. */
const PREFERENCES = {
  // `file:` and the like pass through no proxy. Intercepting them over CDP slows every request.
  policy: {
    url_blocklist: ['*', 'chrome://*', 'view-source:*'],
    url_allowlist: ['http://*', 'https://*', 'about:blank', 'data:*'],
  },
  // A program can read nothing in Chromium's PDF viewer, so a PDF is a download.
  plugins: { always_open_pdf_externally: true },
  credentials_enable_service: false,
  autofill: { profile_enabled: false, credit_card_enabled: false },
}

export interface ChromiumOptions {
  executablePath: string
  sandbox: boolean
  proxy: SocksProxy
  /** A directory for everything that Chromium writes. */
  scratch: string
  pageMemoryMb?: number | undefined
}

export interface Chromium {
  browser: Browser
  memory: MemoryCap | undefined
}

/** Without `<-loopback>`, Chromium reaches loopback and link-local addresses directly. */
export function proxySettings({ port }: SocksProxy): { server: string; bypass: string } {
  return { server: `socks5://${PROXY_HOST}:${port}`, bypass: '<-loopback>' }
}

/**
 * Playwright drives it over a pipe, and Chromium exits when that pipe closes. It is not launched by
 * Playwright, which would then read the pipe itself and keep all that a page sends.
 */
export async function startChromium(options: ChromiumOptions): Promise<Chromium> {
  const { executablePath, sandbox, proxy, scratch, pageMemoryMb } = options
  const { chromium } = await import('playwright-core')
  const { server, bypass } = proxySettings(proxy)
  const args = [
    ...FLAGS,
    `--proxy-server=${server}`,
    `--proxy-bypass-list=${bypass}`,
    // Chromium looks no name up itself, as it would for WebRTC and DNS prefetch.
    `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${PROXY_HOST}`,
    `--user-data-dir=${await createProfile(scratch)}`,
    // V8 lets garbage pile up in proportion to its own limit, and garbage counts towards the cap.
    ...(pageMemoryMb ? [`--js-flags=--max-old-space-size=${pageMemoryMb}`] : []),
    ...(sandbox ? [] : ['--no-sandbox']),
  ]
  const child = spawn(executablePath, args, {
    env: {
      PATH: '/usr/local/bin:/usr/bin:/bin',
      // The user's fonts and trusted certificates are there.
      HOME: homedir(),
      TMPDIR: scratch,
      // For a profile inside this folder, Chromium would keep the cache in the user's own ~/.cache.
      XDG_CONFIG_HOME: join(scratch, 'config'),
    },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe', 'pipe'],
    // In a process group of its own, a Ctrl-C reaches only the caller.
    detached: true,
  })
  let log = ''
  const note = (text: unknown) => {
    if (log.length < LOG_LENGTH) log += text
  }
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', note)
  child.on('error', (error) => note(error.message))
  const exited = new Promise((resolve) => child.once('close', resolve))
  const memory = pageMemoryMb && child.pid ? capMemory(child.pid, pageMemoryMb) : undefined
  child.once('exit', () => memory?.stop())
  child.stderr?.on('data', (text) => memory?.readLog(text))

  const transport = pipeTo(child)
  try {
    const browser = await chromium.connectOverCDP(transport, {
      artifactsDir: scratch,
      timeout: START_MS,
    })
    return { browser, memory }
  } catch (error) {
    transport.close()
    await exited
    throw launchFailure(options, new Error(log.trim() || messageOf(error), { cause: error }))
  }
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
