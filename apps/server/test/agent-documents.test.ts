import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { signIn } from '@workbench/fixtures/session'
import { createWorkbench } from '@workbench/fixtures/workbench'
import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { expect, onTestFinished, test } from 'vitest'
import { authorizeUrl, CALLBACK, redirectOf, signInByHand, statusWith } from './agent-steps.ts'

/** A client's own site, over TLS on loopback, with its metadata document and its keys. */
async function startClientSite(dir, publicKey) {
  const [keyPath, certPath] = [join(dir, 'site.key'), join(dir, 'site.crt')]
  const flags = '-x509 -nodes -newkey rsa:2048 -subj /CN=site -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', ['req', ...flags.split(' '), '-keyout', keyPath, '-out', certPath], {
    stdio: 'ignore',
  })
  const files = {}
  const requests = []
  const tls = { key: readFileSync(keyPath), cert: readFileSync(certPath) }
  const server = createServer(tls, ({ url }, response) => {
    requests.push(url)
    if (url in files) response.end(JSON.stringify(files[url]))
    else response.writeHead(302, { location: '/client.json' }).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())

  const host = `127.0.0.1:${server.address().port}`
  const client_id = `https://${host}/client.json`
  files['/keys.json'] = { keys: [await exportJWK(publicKey)] }
  files['/client.json'] = {
    client_id,
    client_name: 'Hosted agent',
    redirect_uris: [CALLBACK],
    token_endpoint_auth_method: 'private_key_jwt',
    jwks_uri: `https://${host}/keys.json`,
  }
  return { host, client_id, certPath, requests }
}

test('a metadata document with private_key_jwt signs in, if its host may be reached', async () => {
  const workbench = await createWorkbench()
  onTestFinished(() => workbench.close())
  const { publicKey, privateKey } = await generateKeyPair('ES256')
  const { host, client_id, certPath, requests } = await startClientSite(workbench.home, publicKey)
  const authorize = (client_id) => redirectOf(authorizeUrl(workbench, { client_id }))

  await workbench.start({ NODE_EXTRA_CA_CERTS: certPath })
  expect(await authorize(client_id)).toContain('error=INVALID_CLIENT_METADATA')
  expect(requests).toEqual([])

  await workbench.stop()
  await workbench.start({ NODE_EXTRA_CA_CERTS: certPath, EGRESS_ALLOW_HOSTS: host })
  expect(await authorize(`https://${host}/moved.json`)).toContain('error=INVALID_CLIENT_METADATA')
  const session = await signIn(workbench)
  const assertion = {
    client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
    client_assertion: await new SignJWT({ iss: client_id, sub: client_id, aud: workbench.url })
      .setProtectedHeader({ alg: 'ES256' })
      .setJti('1')
      .setExpirationTime('5m')
      .sign(privateKey),
  }
  const attempt = (fields) => signInByHand(workbench, session, { client_id }, fields)
  expect(await statusWith(workbench, (await attempt(assertion)).body.access_token)).toBe(200)
  expect((await attempt(assertion)).body.error_description).toContain('jti')
  expect((await attempt({})).status).toBe(401)
  expect(requests).toEqual(['/moved.json', '/client.json', '/keys.json'])
  const [grant] = (await session.request('GET', '/api/agents')).body.agents
  expect(grant).toMatchObject({ name: 'Hosted agent', clientHost: host })
})
