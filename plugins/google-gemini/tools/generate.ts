import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { answerOf, type Generated } from './answer.ts'
import { api, bareName, quotaHeaders, quotaProject } from './api.ts'

/** An alias that Google moves on as models retire. */
const DEFAULT_MODEL = 'gemini-flash-latest'

const Turn = z.object({
  role: z.enum(['user', 'model']).describe('Who spoke.'),
  text: z.string().min(1).describe('What they said.'),
})

const File = z.object({
  mimeType: z.string().min(1).describe('Such as image/png or application/pdf.'),
  data: z
    .string()
    .regex(/^[\w+/\s-]+(=[=\s]*)?$/, 'This is not base64. Leave out any data: prefix.')
    .describe('The bytes, in base64.'),
})

export const generate = defineTool({
  name: 'google_gemini_generate',
  description:
    "Ask Google's Gemini model to answer a prompt: write, summarize, translate, read a picture or PDF, or give a second opinion. A finishReason other than STOP means that the answer is cut short.",
  integration: 'google-gemini',
  effect: 'read',
  keywords: ['ai', 'llm', 'chat', 'completion', 'generate text', 'another model'],
  inputSchema: z.object({
    prompt: z.string().min(1).describe('The question or task.'),
    system: z.string().optional().describe('Standing instructions, such as a role or a style.'),
    history: z.array(Turn).default([]).describe('Earlier turns, oldest first.'),
    files: z.array(File).max(20).default([]).describe('Files that the prompt is about.'),
    model: z
      .string()
      .optional()
      .describe(
        `From google_gemini_list_models. By default the connection's, or ${DEFAULT_MODEL}.`,
      ),
    temperature: z.number().min(0).max(2).optional().describe('Higher is more varied.'),
    maxTokens: z.int().positive().optional().describe('Most tokens to produce, thinking included.'),
    jsonSchema: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('Makes the answer JSON that follows this JSON Schema.'),
    webSearch: z.boolean().optional().describe('Lets the model search Google and cite sources.'),
    quotaProject,
  }),
  async handler(ctx, args) {
    const model = bareName(args.model || ctx.getConfig().model || DEFAULT_MODEL)
    const files = args.files.map(({ mimeType, data }) => ({
      inlineData: { mimeType, data: data.replace(/\s/g, '') },
    }))
    const json = {
      model: `models/${model}`,
      contents: [
        ...args.history.map(({ role, text }) => ({ role, parts: [{ text }] })),
        { role: 'user', parts: [...files, { text: args.prompt }] },
      ],
      systemInstruction: args.system ? { parts: [{ text: args.system }] } : undefined,
      tools: args.webSearch ? [{ googleSearch: {} }] : undefined,
      generationConfig: {
        temperature: args.temperature,
        maxOutputTokens: args.maxTokens,
        responseMimeType: args.jsonSchema && 'application/json',
        responseJsonSchema: args.jsonSchema,
      },
    }
    const target = path`/models/${model}:generateContent`
    return answerOf(await api(ctx).post<Generated>(target, { json, headers: quotaHeaders(args) }))
  },
})
