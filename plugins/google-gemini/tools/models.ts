import { pageQuery } from '@workbench/google-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, bareName, quotaHeaders, quotaProject } from './api.ts'

interface Model {
  name: string
  displayName?: string
  inputTokenLimit?: number
  outputTokenLimit?: number
  supportedGenerationMethods?: string[]
}

export const listModels = defineTool({
  name: 'google_gemini_list_models',
  description:
    'List the Gemini models that can answer a prompt today, with their token limits. Use it when a model is not found. Other models are left out, so a page can be short.',
  integration: 'google-gemini',
  effect: 'read',
  keywords: ['available versions', 'flash', 'pro', 'context window'],
  inputSchema: z.object({ quotaProject, ...pageArgs({ defaultLimit: 100 }) }),
  async handler(ctx, args) {
    const options = { query: pageQuery(args, 'pageSize'), headers: quotaHeaders(args) }
    const page = await api(ctx).get<{ models?: Model[]; nextPageToken?: string }>(
      path`/models`,
      options,
    )
    const models = (page.models ?? [])
      .filter((model) => model.supportedGenerationMethods?.includes('generateContent'))
      .map(({ name, displayName, inputTokenLimit, outputTokenLimit }) => ({
        model: bareName(name),
        displayName,
        inputTokenLimit,
        outputTokenLimit,
      }))
    return { models, nextCursor: page.nextPageToken }
  },
})
