import { join } from 'node:path'
import { type Manager, type Service, STOP_SECONDS } from './manager.ts'

const LABEL = 'local.workbench'

export function launchd({ home, uid }: { home: string; uid: number }): Manager {
  const file = join(home, 'Library/LaunchAgents', `${LABEL}.plist`)
  const log = join(home, 'Library/Logs/workbench.log')
  const target = `gui/${uid}/${LABEL}`
  return {
    file,
    links: [],
    render: (service) => render(service, log),
    stop: [['launchctl', 'bootout', target]],
    isStopping: ['launchctl', 'print', target],
    start: [
      ['launchctl', 'enable', target],
      ['launchctl', 'bootstrap', `gui/${uid}`, file],
    ],
    advice: [`Its log: ${log}`, 'It starts whenever you log in to this Mac.'],
  }
}

const xml = (text: string) => text.replace(/[&<>\r\n]/g, (found) => `&#${found.charCodeAt(0)};`)
const string = (text: string) => `<string>${xml(text)}</string>`
const variable = ([name, value]: [string, string]) => `<key>${xml(name)}</key>${string(value)}`

const render = ({ command, workingDirectory, env }: Service, log: string) =>
  `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key>
  <array>
    ${command.map(string).join('\n    ')}
  </array>
  <key>WorkingDirectory</key>${string(workingDirectory)}
  <key>EnvironmentVariables</key>
  <dict>
    ${Object.entries(env).map(variable).join('\n    ')}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ExitTimeOut</key><integer>${STOP_SECONDS}</integer>
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
</dict>
</plist>
`
