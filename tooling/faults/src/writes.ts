import type { World } from './world.ts'

interface Kind {
  /** Gives what to look for later, and throws unless the write is acknowledged. */
  write(name: string): Promise<string>
  /** Those of `written` that can be read back. */
  find(written: string[]): Promise<string[]>
}

async function filterInTurn(items: string[], keeps: (item: string) => Promise<boolean>) {
  const kept: string[] = []
  for (const item of items) if (await keeps(item)) kept.push(item)
  return kept
}

function kindsOf({ cluster, admin: { portal, run } }: World): Record<string, Kind> {
  return {
    'vault entries': {
      write: (name) => portal('PUT', `/api/vault/${name}`, { value: name }).then(() => name),
      async find() {
        const { entries } = await portal<{ entries: { name: string }[] }>('GET', '/api/vault')
        return entries.map(({ name }) => name)
      },
    },
    keys: {
      write: async (name) =>
        (await portal<{ secret: string }>('POST', '/api/keys', { name })).secret,
      find: (keys) =>
        filterInTurn(keys, async (key) => {
          return (await cluster.request('GET', '/api/connections', { key })).status === 200
        }),
    },
    users: {
      async write(name) {
        const email = `${name}@example.com`
        await portal('POST', '/api/admin/users', { email })
        return email
      },
      async find() {
        const { users } = await portal<{ users: { email: string }[] }>('GET', '/api/admin/users')
        return users.map(({ email }) => email)
      },
    },
    jots: {
      async write(name) {
        const files = [{ path: 'index.html', content: name }]
        const { error } = await run('deploy_jot', { name, access: 'public', files })
        if (error) throw new Error(`deploy_jot answered ${error}.`)
        return name
      },
      find: (names) =>
        filterInTurn(names, async (name) => {
          return (await cluster.request('GET', `/j/${name}/`)).text === name
        }),
    },
  }
}

/** A writer of each kind, with its own record of what was acknowledged. */
export function createWriters(world: World) {
  return Object.entries(kindsOf(world)).map(([kind, { write, find }]) => {
    const acknowledged: string[] = []
    let sent = 0
    return {
      kind,
      async round() {
        acknowledged.push(await write(`write-${++sent}`))
        return true
      },
      readBack: async () => ({ kind, sent, acknowledged, found: await find(acknowledged) }),
    }
  })
}
