import { startService } from '@workbench/fixtures/http'

export const DESK_KEY = 'desk-live/9f8e7d6c5b4a+secret'

/** A help desk that checks its key, and can echo it, redirect and stall. */
export const startDesk = () =>
  startService((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://desk')
    const key = request.headers['x-desk-key']
    if (pathname === '/redirect') {
      return response.writeHead(302, { location: searchParams.get('to') }).end()
    }
    if (pathname === '/stall') return undefined
    if (pathname === '/echo') return { key, link: `/x?key=${encodeURIComponent(key)}` }
    if (key !== DESK_KEY) return response.writeHead(401).end('{"message":"wrong key"}')
    return { title: 'Printer on fire', number: Number(pathname.split('/')[2]) }
  })

/** A plugin as its author first writes it: plain objects, with no package.json or node_modules. */
export const deskPlugin = (url, { name = 'desk', allowedHosts = ['127.0.0.1'] } = {}) => ({
  [`${name}/manifest.ts`]: `export default {
    name: '${name}', version: '1.2.0',
    auth: {
      type: 'apikey', headerName: 'X-Desk-Key', allowedHosts: ${JSON.stringify(allowedHosts)},
      fields: [
        { key: 'key', label: 'Key', secret: true },
        { key: 'team', label: 'Team', optional: true, options: ['red', 'blue'] },
      ],
    },
  }`,
  [`${name}/tools/index.ts`]: `export * from './tickets'\nexport * from './odd'`,
  [`${name}/tools/tickets.ts`]: `import { z } from "zod"
    export const getTicket = {
      name: '${name}_get_ticket', integration: '${name}', effect: 'read',
      description: 'Read one support ticket by its number.',
      inputSchema: z.object({ number: z.number() }),
      handler: async (ctx, { number }: { number: number }) =>
        (await ctx.http('${url}/tickets/' + number)).json(),
    }`,
  [`${name}/tools/odd.ts`]: `import { z } from "zod"
    const tool = (name, inputSchema, handler) =>
      ({ name: '${name}_' + name, integration: '${name}', description: name, inputSchema, handler })
    export const get = tool('fetch', z.object({ url: z.string() }),
      async (ctx, { url }) => (await ctx.http(url)).json())
    export const context = tool('context', z.object({}),
      async (ctx) => ({ members: Object.keys(ctx).sort(), config: ctx.getConfig(), token: await ctx.getToken() }))
    export const fail = tool('fail', z.object({}), async (ctx) => {
      const token = await ctx.getToken()
      setTimeout(() => { throw new Error('stray timer ' + token) })
      Promise.reject(new Error('stray promise ' + token))
      throw new Error('refused ' + token)
    })`,
})

export const openPlugin = {
  'open/manifest.ts': `export default { name: 'open', version: '1.0.0', auth: { type: 'none' } }`,
  'open/tools/index.ts': `import { z } from 'zod'
    const tool = (name, inputSchema, handler) =>
      ({ name, integration: 'open', description: name, effect: 'read', inputSchema, handler })
    export const echo = tool('open_echo',
      z.object({ tags: z.array(z.string()).optional(), text: z.string().optional() }), (_, args) => args)
    export const repeat = tool('open_repeat', z.object({ times: z.number() }),
      (_, { times }) => 'a' + '😀'.repeat(times))
    export const get = tool('open_fetch', z.object({ url: z.string() }),
      async (ctx, { url }) => (await ctx.http(url)).json())
    export const picture = tool('open_picture', z.object({}),
      () => ({ caption: 'dot', image: { type: 'image', mimeType: 'image/png', data: 'AAAA' } }))
    export const either = tool('open_either',
      z.union([z.object({ id: z.string() }), z.object({ anything: z.array(z.any()), pair: z.tuple([z.string(), z.number()]) })]),
      (_, args) => args)
    export const dotted = tool('open.dotted', z.object({}), () => 'dotted')
    export const underscored = tool('open_dotted', z.object({}), () => 'underscored')
    export const longA = tool('open_${'long'.repeat(20)}_a', z.object({}), () => 'a')
    export const longB = tool('open_${'long'.repeat(20)}_b', z.object({}), () => 'b')`,
}
