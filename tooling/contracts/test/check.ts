import { checkPlugin } from '../src/check-plugin.ts'

const headers = { 'content-type': 'application/json' }

/** `request` is a method and a path, such as `GET /tickets?limit=1`. */
export function exchange(request, { body, reply = {}, status = 200, ...rest } = {}) {
  const [method, path] = request.split(' ')
  return {
    plugin: 'desk',
    tool: 'desk_tool',
    method,
    url: `https://desk.example/v1${path}`,
    headers,
    body: body === undefined ? '' : JSON.stringify(body),
    reply: { status, headers, body: JSON.stringify(reply) },
    ...rest,
  }
}

export const check = (document, contract, exchanges, tools = ['desk_tool']) =>
  checkPlugin({ contract, tools, exchanges }, () => document)
