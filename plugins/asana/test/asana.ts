import { testPlugin } from '@workbench/fixtures/plugin'
import manifest from '../manifest.ts'

export const asana = testPlugin(manifest)

export const WHEN = '2026-03-02T09:30:00.000Z'

export const line = ({ method, path }) => `${method} ${path.replace('/api/1.0', '')}`
export const named = (gid, name) => ({ gid, name })
export const page = (data, offset) => ({ data, next_page: offset ? { offset } : null })
export const created = (data) => Response.json({ data }, { status: 201 })
export const oneWorkspace = page([named('10', 'Acme')])
