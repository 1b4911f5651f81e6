import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { createInternet } from '../../test/stand-in.ts'
import { cannotConfine } from '../../test/world.ts'
import { placeholderFor } from '../placeholders.ts'
import { createEchoMask } from './echoes.ts'

const VALUE = 'ghp_Re4l+Secret/Value0123456789abcdefXYZ'
const tiedTo = (...hosts) => ({
  secrets: [{ name: 'TOKEN', value: VALUE, hosts }],
  allowHosts: ['other.test'],
})

describe.skipIf(cannotConfine)('a tied secret', () => {
  test('is a placeholder inside, and real at its host alone', async () => {
    const world = await createInternet()
    const work = async () => {
      const { TOKEN } = process.env
      const headers = { authorization: `Bearer ${TOKEN}`, 'x-title': TOKEN }
      for (const host of ['api.test', 'other.test']) {
        await fetch(`https://${host}/${TOKEN}?api_key=${TOKEN}&text=${TOKEN}`, {
          method: 'POST',
          headers,
          body: TOKEN,
        })
      }
      return TOKEN
    }
    const placeholder = await world.node(work, null, tiedTo('api.test'))
    expect(placeholder).toMatch(/^ghp_[\da-f]{36}$/)
    const sent = (secret) => ({
      url: `/${placeholder}?api_key=${encodeURIComponent(secret)}&text=${placeholder}`,
      headers: expect.objectContaining({
        authorization: `Bearer ${secret}`,
        'x-title': placeholder,
      }),
      body: placeholder,
    })
    expect(world.requests).toEqual([sent(VALUE), sent(placeholder)])
    expect(world.refused).toEqual([expect.stringContaining('api.test:443 TOKEN was not put in')])
    expect(await world.sh('echo $TOKEN', tiedTo('api.test'))).toBe(placeholder)
    expect(await world.sh('echo $TOKEN', { ...tiedTo('api.test'), confined: false })).toBe(VALUE)
  })

  test('goes in Basic auth and through the proxy, but never to a host that is not proven', async () => {
    const world = await createInternet()
    const script = `get() { curl -s -o /dev/null -w '%{http_code} ' -u ann:$TOKEN "$@"; }
      get https://api.test; get http://localhost:7005; get --request-target https://api.test/axios http://api.test
      get http://api.test; get -H 'Host: other.test' https://api.test
      get --request-target https://other.test/ https://api.test; get https://wrong-certificate.test`
    const statuses = await world.sh(
      script,
      tiedTo('api.test', 'localhost:7005', 'wrong-certificate.test'),
    )
    expect(statuses).toBe('200 200 200 403 403 403 502')
    const basic = `Basic ${Buffer.from(`ann:${VALUE}`).toString('base64')}`
    expect(world.requests.map(({ headers }) => headers.authorization)).toEqual([
      basic,
      basic,
      basic,
    ])
    expect(world.refused.join('\n')).toMatch(/plain http[\s\S]*another site[\s\S]*altnames/)
  })

  test('does not come back in a reply, however it is sent', async () => {
    const world = await createInternet(({ url, headers }, response) => {
      const secret = headers['x-api-key']
      const echo = `<${secret}|${Buffer.from(secret).toString('base64')}|${secret.toLowerCase()}>`
      if (url === '/gzip') response.setHeader('content-encoding', 'gzip').end(gzipSync(echo))
      else if (url === '/br')
        response.setHeader('content-encoding', 'br').end(brotliCompressSync(echo))
      else if (url === '/range') response.end(headers.range ? echo.slice(0, 20) : echo)
      else if (url === '/header')
        response.writeHead(200, secret, { link: `</?key=${secret}>` }).end()
      else
        response.write(echo.slice(0, 20), () => setTimeout(() => response.end(echo.slice(20)), 20))
    })
    const work = (origin) =>
      Promise.all(
        ['/gzip', '/br', '/range', '/header', '/split'].map(async (path) => {
          const reply = await fetch(origin + path, {
            headers: { 'x-api-key': process.env.TOKEN, range: 'bytes=0-19' },
          })
          return `${reply.status} ${reply.statusText} ${reply.headers.get('link')} ${await reply.text()}`
        }),
      )
    const masked = expect.stringMatching(
      /^200 OK null <\[redacted]\**\|\[redacted]\**.{0,3}\|\[redacted]\**>$/,
    )
    expect(await world.node(work, 'https://api.test', tiedTo('api.test'))).toEqual([
      masked,
      expect.stringMatching(/^502 .*compressed/),
      masked,
      expect.stringMatching(/^200 OK <\/\?key=ghp_[\da-f]{36}> $/),
      masked,
    ])
    const unconfined = await world.node(work, world.plain.url, {
      ...tiedTo('api.test'),
      confined: false,
    })
    expect(unconfined).toEqual(Array(5).fill(expect.stringContaining(VALUE.slice(0, 19))))
  })

  test('leaves a stream of events flowing, and ends its request when the command leaves', async () => {
    let closed
    const world = await createInternet((_request, response) => {
      closed = once(response, 'close')
      response.write('data: one\n\n')
    })
    const work = async () => {
      const { value } = await (await fetch('https://api.test')).body.getReader().read()
      return Buffer.from(value).toString()
    }
    expect(await world.node(work, null, tiedTo('api.test'))).toBe('data: one\n\n')
    await closed
  })
})

test('how much of a reply is held back does not tell a right guess from a wrong one', async () => {
  const [right, wrong] = ['ghp_Re4l', 'ghp_Re4x'].map((guess) => {
    const body = createEchoMask([{ value: VALUE, placeholder: 'placeholder' }]).body()
    body.write('.'.repeat(1000) + guess)
    return body
  })
  const early = [right.read(), wrong.read()]
  expect(early[0].length).toBe(early[1].length)
  expect(early[0] + (await text(right.end()))).toBe(`${'.'.repeat(1000)}ghp_Re4l`)
})

test.each([
  ['xoxb-1234-5678-abcdefghijklmnopqrstuvwx', /^xoxb-[\da-f]{34}$/],
  ['Bearer sk-proj-abc', /^Bearer sk-proj-[\da-f]{24}$/],
  ['correct-horse-battery', /^[\da-f]{24}$/],
  ['0f8fad5b-d9cb-469f-a165-70867728950e', /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/],
])('the placeholder for %s keeps only its shape', (value, shape) => {
  expect(placeholderFor(value, 'seed')).toMatch(shape)
  expect(placeholderFor(value, 'seed')).toBe(placeholderFor(`${value.slice(0, -1)}0`, 'seed'))
})
