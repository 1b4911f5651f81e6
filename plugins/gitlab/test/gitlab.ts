import { testPlugin } from '@workbench/fixtures/plugin'
import manifest from '../manifest.ts'

export const gitlab = testPlugin(manifest, { config: { instance: 'https://gitlab.com' } })

export const shop = { project: 'acme/web/shop' }
export const API = '/api/v4/projects/acme%2Fweb%2Fshop'
export const WEB = 'https://gitlab.com/acme/web/shop'
export const SHA = '6dcb09b5b57875f334f61aebed695e2e4193db5e'
export const WHEN = '2026-03-02T09:30:00.000Z'

export const line = ({ method, path }) => `${method} ${path}`
export const created = (body) => Response.json(body, { status: 201 })
export const withNext = (body, query) =>
  Response.json(body, { headers: { link: `<https://gitlab.com${API}/list?${query}>; rel="next"` } })

export const user = (username, id = 1) => ({
  id,
  username,
  name: `${username} Núñez`,
  state: 'active',
  web_url: `https://gitlab.com/${username}`,
})

export const project = {
  id: 42,
  path_with_namespace: 'acme/web/shop',
  description: 'The café shop',
  visibility: 'private',
  default_branch: 'main',
  last_activity_at: WHEN,
  web_url: WEB,
  topics: ['retail'],
  star_count: 3,
  forks_count: 1,
}

export const fileDiff = (fields = {}) => ({
  old_path: 'src/basket.ts',
  new_path: 'src/cart.ts',
  new_file: false,
  deleted_file: false,
  diff: '@@ -10,3 +20,3 @@\n same\n-old\n+new 🛒\n last\n',
  ...fields,
})
