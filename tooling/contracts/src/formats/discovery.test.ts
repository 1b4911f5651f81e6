import { expect, test } from 'vitest'
import { check, exchange } from '../../test/check.ts'
import { discovery } from './discovery.ts'

const text = { type: 'string' }
const Note = { $ref: 'Note' }
const method = (id, httpMethod, path, rest) => ({ id, httpMethod, path, ...rest })
const parameters = { id: { ...text, location: 'path', required: true } }
const inQuery = (node) => ({ ...node, location: 'query' })

const desk = {
  rootUrl: 'https://desk.example/',
  servicePath: 'v1/',
  parameters: { alt: inQuery(text), fields: inQuery(text), uploadType: inQuery(text) },
  schemas: {
    Note: {
      type: 'object',
      properties: {
        title: { ...text, annotations: { required: ['notes.create'] } },
        due: { ...text, format: 'google-datetime' },
        value: { type: 'any' },
        links: { type: 'array', items: Note },
        tags: { type: 'object', additionalProperties: text },
      },
    },
  },
  resources: {
    notes: {
      methods: {
        list: method('notes.list', 'GET', 'notes', {
          response: Note,
          parameters: {
            size: inQuery({ type: 'integer', minimum: '1', maximum: '100' }),
            state: inQuery({ ...text, enum: ['open', 'shut'], repeated: true }),
            team: inQuery({ ...text, deprecated: true }),
          },
        }),
        get: method('notes.get', 'GET', 'notes/{+id}', {
          parameters,
          response: Note,
          supportsMediaDownload: true,
        }),
        patch: method('notes.patch', 'PATCH', 'notes/{id}', { parameters, request: Note }),
        create: method('notes.create', 'POST', 'notes', {
          request: Note,
          response: Note,
          mediaUpload: { accept: ['text/*'], protocols: { simple: { path: '/upload/v1/notes' } } },
        }),
      },
      resources: {
        old: { methods: { list: method('old.list', 'GET', 'notes/old', { deprecated: true }) } },
      },
    },
  },
}

const failuresOf = (sent) =>
  check(desk, { descriptions: [discovery({ file: 'desk' })] }, [exchange('GET /notes'), sent])
    .failures

const upload = (uploadType, type, body) => ({
  ...exchange('POST /notes'),
  url: `https://desk.example/upload/v1/notes?uploadType=${uploadType}`,
  headers: { 'content-type': type },
  body,
})

function multipart(metadata, type, ending = '--b--') {
  const parts = [
    `--b\r\nContent-Type: application/json; charset=UTF-8\r\n\r\n${JSON.stringify(metadata)}`,
    `--b\r\nContent-Type: ${type}\r\n\r\n\xff\r\n\r\nend`,
    ending,
  ]
  const body = Buffer.from(parts.join('\r\n'), 'latin1').toString('base64')
  return { ...upload('multipart', 'multipart/related; boundary=b', body), encoding: 'base64' }
}

test.each([
  exchange('GET /notes?size=100&state=open&state=shut'),
  exchange('GET /notes?fields=links(title,links/due),tags/any,value,links.*'),
  exchange('GET /notes/7?alt=media', { reply: { any: 'file' } }),
  exchange('GET /notes/7', { status: 404, reply: { error: {} } }),
  exchange('POST /notes', { body: { title: 'x', value: [1], tags: { a: 'b' } } }),
  exchange('PATCH /notes/7', { body: { due: null }, status: 404 }),
  upload('media', 'text/csv', 'a,b'),
  upload('resumable', 'application/json', '{"title":"x"}'),
  multipart({}, 'text/plain'),
])('accepts $method $url', (sent) => {
  expect(failuresOf(sent)).toEqual([])
})

test.each([
  ['no operation for DELETE', exchange('DELETE /notes/7')],
  ['no operation for GET', exchange('GET /notes/7/8')],
  ['no operation', exchange('GET /notes', { url: 'https://other.example/v1/notes' })],
  ['old.list is deprecated', exchange('GET /notes/old', { status: 404 })],
  ['query.team is deprecated', exchange('GET /notes?team=a')],
  ['query.limit is unknown', exchange('GET /notes?limit=1')],
  ['query.size is above 100', exchange('GET /notes?size=101')],
  ['not one of open, shut', exchange('GET /notes?state=open&state=done')],
  ['selects name', exchange('GET /notes?fields=links(title,name)')],
  ['selects other', exchange('GET /notes?fields=tags(any),other')],
  ['selects due', exchange('GET /notes?fields=title/due')],
  ['unmatched parenthesis', exchange('GET /notes?fields=links(title')],
  ['no media to download', exchange('GET /notes?alt=media')],
  ['body is not described', exchange('GET /notes', { body: {} })],
  ['body is missing', exchange('POST /notes')],
  ['body.title is missing', exchange('POST /notes', { body: {} })],
  ['body.title must be string, not null', exchange('POST /notes', { body: { title: null } })],
  ['body.due is not a date-time', exchange('POST /notes', { body: { title: '', due: 'May' } })],
  ['reply.links[].name is unknown', exchange('GET /notes/7', { reply: { links: [{ name: 1 }] } })],
  ['reply is not described', exchange('PATCH /notes/7', { body: {} })],
  ['query.uploadType must be', upload('simple', 'text/csv', 'a,b')],
  ['image/png is not accepted', upload('media', 'image/png', 'x')],
  ['image/png is not accepted', multipart({}, 'image/png')],
  ['body.name is unknown', multipart({ name: 'x' }, 'text/plain')],
  ['must be multipart/related', multipart({}, 'text/plain', '')],
])('refuses: %s', (problem, sent) => {
  expect(failuresOf(sent)).toEqual([expect.stringContaining(problem)])
})
