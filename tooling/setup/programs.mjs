import { existsSync } from 'node:fs'
import { onPath, run } from './run.mjs'

const PROGRAMS = {
  chromium: {
    present: () =>
      Boolean(process.env.CHROMIUM_PATH) ||
      ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'].some(onPath) ||
      ['Chromium', 'Google Chrome'].some((name) => existsSync(`/Applications/${name}.app`)),
    without: 'Everything but the browser and cookie sign-in works without it.',
  },
  // Only Linux has these two, so nothing is missing elsewhere.
  bubblewrap: {
    present: () => process.platform !== 'linux' || onPath('bwrap'),
    without: 'Local MCP servers can only run unconfined without it.',
  },
  iproute2: {
    present: () =>
      process.platform !== 'linux' || onPath('ip') || ['/usr/sbin/ip', '/sbin/ip'].some(existsSync),
    without: 'Confined MCP servers reach hosts only by name without it.',
  },
  dokuwiki: {
    present: () => onPath('php') && existsSync('/usr/share/dokuwiki'),
    without: 'The checks against real websites fail without it.',
  },
  postgresql: {
    present: () => onPath('initdb') || hasDebianPostgres(),
    without: 'The tests that need it are skipped without it.',
  },
  systemd: {
    present: () => onPath('systemd-analyze'),
    without: 'The tests that need it are skipped without it.',
  },
}

function hasDebianPostgres() {
  return onPath('pg_createcluster') && existsSync('/usr/lib/postgresql')
}

/** Installs the missing ones from Debian's packages, where that needs no password. */
export function getPrograms(names) {
  const missing = () => names.filter((name) => !PROGRAMS[name].present())
  if (missing().length > 0 && onPath('apt-get')) {
    const apt = (...args) => {
      const line = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args]
      const [command, ...rest] = process.getuid() === 0 ? line : ['sudo', '-n', ...line]
      return run(command, rest)
    }
    console.error(`Installing ${new Intl.ListFormat('en-GB').format(missing())}…`)
    apt('update')
    apt('install', '-y', '--no-install-recommends', ...missing())
  }
  for (const name of missing()) {
    console.error(`Could not install ${name}. ${PROGRAMS[name].without}`)
  }
}
