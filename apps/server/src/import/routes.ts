import { Hono } from 'hono'
import { z } from 'zod'
import { actorOf } from '../activity/actors.ts'
import { portalOnly, type SignedIn } from '../http/auth.ts'
import { jsonBody } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import { type ImportParts, importDeps } from './deps.ts'

const flag = z.boolean().default(false)
const Import = z.strictObject({
  text: z.string(),
  shared: flag,
  unconfined: flag,
  preview: flag,
  values: z.record(z.string(), z.string()).optional(),
})

/** Mounted at /api/servers/import, behind authentication. */
export const importRoutes = (parts: ImportParts & { site: Site }) =>
  new Hono<SignedIn>().use(portalOnly).post('/', jsonBody(Import), async (c) => {
    // Loaded here, so that the server starts quickly.
    const { importEntries, requireEntries } = await import('@workbench/mcp-import')
    const { text, ...options } = c.req.valid('json')
    const deps = importDeps(parts, parts.site.publicUrl)
    const report = await importEntries(deps, actorOf(c), requireEntries({ text }), options)
    const { added, skipped, questions, updated } = report
    return c.json({ added, skipped, ...(options.preview && { questions, updated }) })
  })
