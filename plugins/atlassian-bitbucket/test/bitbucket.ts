import { testPlugin } from '@workbench/fixtures/plugin'
import manifest from '../manifest.ts'

export const bitbucket = testPlugin(manifest)

export const shop = { workspace: 'acme', repo: 'shop' }
export const API = '/2.0/repositories/acme/shop'
export const WEB = 'https://bitbucket.org/acme/shop'
export const SHA = '6dcb09b5b57875f334f61aebed695e2e4193db5e'
export const WHEN = '2026-03-02T09:30:00.123456+00:00'

export const line = ({ method, path }) => `${method} ${path}`
export const created = (body) => Response.json(body, { status: 201 })
export const typed = (body, type) => new Response(body, { headers: { 'content-type': type } })
export const links = (href) => ({ html: { href } })
export const page = (values, nextQuery) => ({
  values,
  next: nextQuery && `https://api.bitbucket.org${API}/list?${nextQuery}`,
})

export const uuid = (digit) => `{${digit}a2b3c4d-0000-4000-8000-00000000000f}`
export const ana = { type: 'user', uuid: uuid(1), display_name: 'Ana Núñez' }
export const bo = { type: 'user', uuid: uuid(2), display_name: 'Bo Lind' }

export const repository = (branch = 'main') => ({
  type: 'repository',
  full_name: 'acme/shop',
  description: 'The café shop',
  is_private: true,
  language: 'typescript',
  size: 2048,
  mainbranch: { type: 'branch', name: branch },
  project: { type: 'project', key: 'WEB' },
  updated_on: WHEN,
  links: links(WEB),
})
