import { testPlugin } from '@workbench/fixtures/plugin'
import { validateManifest } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import manifest from '../manifest.ts'
import { generate, listModels } from '../tools/index.ts'

const gemini = testPlugin(manifest)
const hi = { prompt: 'Hi' }
const answer = (parts, fields) => ({
  candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP', ...fields }],
  modelVersion: 'gemini-x',
  usageMetadata: { promptTokenCount: 7, candidatesTokenCount: 3 },
})
const hello = answer([{ text: 'Hello' }])

test('the manifest is valid', () => {
  expect(validateManifest(manifest).problems).toEqual([])
})

test('sends a conversation, and leaves thoughts out of the answer', async () => {
  const args = {
    prompt: 'Übersetze',
    system: 'Be brief',
    history: [{ role: 'model', text: 'Ready' }],
    files: [{ mimeType: 'image/png', data: 'cG\n5n' }],
    temperature: 0,
    maxTokens: 50,
    jsonSchema: { type: 'string' },
    webSearch: true,
    quotaProject: 'acme-1',
  }
  const groundingMetadata = { groundingChunks: [{ web: { title: 'A', uri: 'https://a.example' } }] }
  const parts = [{ text: 'Hmm', thought: true }, { text: '"Grü' }, { text: 'ße"' }]
  const { request, result } = await gemini.run(generate, args, answer(parts, { groundingMetadata }))
  expect(request.path).toBe('/v1beta/models/gemini-flash-latest:generateContent')
  expect(request.headers['x-goog-user-project']).toBe('acme-1')
  expect(request.json).toEqual({
    model: 'models/gemini-flash-latest',
    contents: [
      { role: 'model', parts: [{ text: 'Ready' }] },
      {
        role: 'user',
        parts: [{ inlineData: { mimeType: 'image/png', data: 'cG5n' } }, { text: 'Übersetze' }],
      },
    ],
    systemInstruction: { parts: [{ text: 'Be brief' }] },
    tools: [{ googleSearch: {} }],
    generationConfig: {
      temperature: 0,
      maxOutputTokens: 50,
      responseMimeType: 'application/json',
      responseJsonSchema: { type: 'string' },
    },
  })
  expect(result).toEqual({
    text: '"Grüße"',
    finishReason: 'STOP',
    sources: [{ title: 'A', url: 'https://a.example' }],
    model: 'gemini-x',
    tokens: { input: 7, output: 3 },
  })
})

test.each([
  [undefined, 'gemini-saved'],
  ['models/gemini-pro', 'gemini-pro'],
  ['a/b:countTokens?', 'a%2Fb%3AcountTokens%3F'],
])('the model %s is requested as %s', async (model, segment) => {
  const withSetting = testPlugin(manifest, { config: { model: 'gemini-saved' } })
  const { request } = await withSetting.run(generate, { ...hi, model }, hello)
  expect(request.path).toBe(`/v1beta/models/${segment}:generateContent`)
})

test('a picture comes as an image', async () => {
  const inlineData = { mimeType: 'image/png', data: 'cG5n' }
  const { result } = await gemini.run(generate, hi, answer([{ inlineData }]))
  expect(result.image1).toEqual({ type: 'image', ...inlineData })
})

const refusal = (status, message) => Response.json({ error: { code: status, message } }, { status })

test.each([
  ['UPSTREAM_ERROR', 'blocked the prompt (SAFETY)', { promptFeedback: { blockReason: 'SAFETY' } }],
  ['UPSTREAM_ERROR', '(RECITATION)', { candidates: [{ finishReason: 'RECITATION' }] }],
  ['UPSTREAM_ERROR', 'raise maxTokens', answer([], { finishReason: 'MAX_TOKENS' })],
  ['UPSTREAM_ERROR', 'answered 400: API key not valid', refusal(400, 'API key not valid')],
  ['RATE_LIMITED', 'Quota exceeded', refusal(429, 'Quota exceeded')],
])('fails with %s: %s', async (code, message, reply) => {
  const { error } = await gemini.fail(generate, hi, reply)
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) })
})

test.each([{ model: '../files' }, { quotaProject: 'a\r\nx: y' }])('refuses %j', async (bad) => {
  expect((await gemini.fail(generate, { ...hi, ...bad })).error.code).toBe('INVALID_ARGS')
})

test('lists a page of the models that can answer', async () => {
  const models = [
    {
      name: 'models/gemini-x',
      inputTokenLimit: 9,
      supportedGenerationMethods: ['generateContent'],
    },
    { name: 'models/embedding-x', supportedGenerationMethods: ['embedContent'] },
  ]
  const page = { models, nextPageToken: 'three' }
  const { request, result } = await gemini.run(listModels, { limit: 2, cursor: 'two' }, page)
  expect(request.query).toEqual({ pageSize: '2', pageToken: 'two' })
  expect(result).toEqual({
    models: [{ model: 'gemini-x', inputTokenLimit: 9 }],
    nextCursor: 'three',
  })
})
