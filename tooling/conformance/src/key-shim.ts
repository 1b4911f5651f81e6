import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { pipeline } from 'node:stream'

/** The suite sends no key. This adds one, and passes all else on as it is, Host and Origin too. */
export async function startKeyShim(options: { port: number; targetPort: number; key: string }) {
  const { port, targetPort, key } = options
  const server = createServer((incoming, response) => {
    const { method, url: path, rawHeaders } = incoming
    const headers = [...rawHeaders, 'Authorization', `Bearer ${key}`]
    const onward = request({ host: '127.0.0.1', port: targetPort, method, path, headers })
    onward.on('response', (reply) => {
      response.writeHead(reply.statusCode ?? 502, reply.rawHeaders).flushHeaders()
      pipeline(reply, response, () => {})
    })
    onward.on('error', () => response.destroy())
    response.on('close', () => onward.destroy())
    incoming.pipe(onward)
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return { close: () => server.close().closeAllConnections() }
}
