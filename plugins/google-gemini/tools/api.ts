import { googleApi } from '@workbench/google-kit'
import { z } from 'zod'

export const api = googleApi({
  name: 'Gemini',
  baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
})

export const quotaProject = z
  .string()
  .regex(/^[\w.:-]+$/, "Give a Google Cloud project's id or number.")
  .optional()
  .describe('The Google Cloud project to bill. Only if Google asks for a quota project.')

export const quotaHeaders = ({ quotaProject }: { quotaProject?: string }) =>
  quotaProject ? { 'x-goog-user-project': quotaProject } : undefined

/** Google's lists and docs write a model both with and without this prefix. */
export const bareName = (model: string) => model.trim().replace(/^models\//, '')
