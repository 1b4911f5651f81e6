import { isAbsolute, join } from 'node:path'
import { type Manager, type Service, STOP_SECONDS } from './manager.ts'

const UNIT = 'workbench.service'
const systemctl = (...args: string[]) => ['systemctl', '--user', ...args]

/** `configHome` is XDG_CONFIG_HOME, which counts only if it is absolute. */
export function systemd({ home, configHome = '' }: { home: string; configHome?: string }): Manager {
  const units = join(isAbsolute(configHome) ? configHome : join(home, '.config'), 'systemd/user')
  return {
    file: join(units, UNIT),
    links: [join(units, 'default.target.wants', UNIT)],
    render,
    stop: [systemctl('stop', UNIT)],
    start: [systemctl('daemon-reload'), systemctl('enable', UNIT), systemctl('restart', UNIT)],
    advice: [
      `Its state and log: systemctl --user status ${UNIT}`,
      'To have it start at boot and outlast your login: loginctl enable-linger',
    ],
  }
}

const render = ({ command, workingDirectory, env }: Service) => `[Unit]
Description=workbench

[Service]
ExecStart=${commandLine(command)}
WorkingDirectory=${withoutSpecifiers(workingDirectory.replace(/[\s\\]$/, '$&/'))}
${Object.entries(env)
  .map(([name, value]) => `Environment=${word(`${name}=${value}`)}\n`)
  .join('')}Restart=on-failure
RestartSec=5
# The server alone gets SIGTERM, so that it can close its browsers in order.
KillMode=mixed
TimeoutStopSec=${STOP_SECONDS}

[Install]
WantedBy=default.target
`

const withoutSpecifiers = (text: string) => text.replaceAll('%', '%%')

/** systemd reads C's escapes in a quoted word. They include JSON's, so `JSON.stringify` can quote it. */
const word = (text: string) =>
  /^[\w/.:=,+@-]+$/.test(text) ? text : withoutSpecifiers(JSON.stringify(text))

function commandLine(command: Service['command']): string {
  // systemd refuses these characters in the program's own path, however they are escaped. It allows
  // them in arguments, so such a program is started through a shell.
  const words = /["'\\$]/.test(command[0])
    ? ['/bin/sh', '-c', 'exec "$0" "$@"', ...command]
    : command
  return words.map((text) => word(text.replaceAll('$', () => '$$'))).join(' ')
}
