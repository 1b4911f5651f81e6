import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '@workbench/fixtures/http'
import { answers, createSandbox } from './sandbox.ts'

const PROGRAM = '/usr/share/dokuwiki'
const DATA = 'attic cache index locks log media media_attic media_meta meta pages tmp'.split(' ')

/** Debian's DokuWiki on loopback, as a new wiki that only its one user can read. */
export async function startDokuWiki() {
  const sandbox = await createSandbox()
  const { home } = sandbox
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const user = { name: 'ada', password: 'ada-correct-horse-battery' }
  const [conf, data, sessions] = [join(home, 'conf'), join(home, 'data'), join(home, 'sessions')]
  for (const folder of [conf, sessions, ...DATA.map((it) => join(data, it))]) {
    mkdirSync(folder, { recursive: true })
  }
  const hash = createHash('md5').update(user.password).digest('hex')
  const files = {
    'local.php': `<?php $conf['title'] = 'Team wiki'; $conf['useacl'] = 1; $conf['updatecheck'] = 0; $conf['savedir'] = '${data}';`,
    'users.auth.php': `${user.name}:${hash}:Ada Lovelace:ada@example.com:user\n`,
    'acl.auth.php': '* @ALL 0\n* @user 16\n',
    'prepend.php': `<?php define('DOKU_CONF', '${conf}/');`,
  }
  for (const [name, text] of Object.entries(files)) writeFileSync(join(conf, name), text)
  const fileOf = (id: string) => join(data, 'pages', `${id.replaceAll(':', '/')}.txt`)

  const settings = [`auto_prepend_file=${conf}/prepend.php`, `session.save_path=${sessions}`]
  const args = [...settings.flatMap((it) => ['-d', it]), '-S', `127.0.0.1:${port}`, '-t', PROGRAM]
  const server = sandbox.start('php', args, { env: { PHP_CLI_SERVER_WORKERS: '3' } })
  await server.until(() => answers(url))

  return {
    url,
    user,
    /** A page's wiki text, past DokuWiki. */
    read: (id: string) => (existsSync(fileOf(id)) ? readFileSync(fileOf(id), 'utf8') : undefined),
    write: (id: string, text: string) => writeFileSync(fileOf(id), text),
    /** A login cookie is encrypted with the salt, so it outlasts PHP's session unless that goes too. */
    endSessions() {
      const salts = readdirSync(join(data, 'meta')).filter((it) => it.startsWith('_htcookiesalt'))
      for (const name of salts) rmSync(join(data, 'meta', name))
      for (const name of readdirSync(sessions)) rmSync(join(sessions, name))
    },
    log: server.output,
    close: sandbox.close,
  }
}
