import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { SETTING_NAMES } from '../src/config/settings.ts'
import { ERROR_STATUS } from '../src/http/error-codes.ts'

const FOR_OTHER_PROGRAMS = /^(POSTGRES_USER|POSTGRES_PASSWORD|POD_IP|XDG_CONFIG_HOME)$/

test.each(['Dockerfile', 'deploy/compose.yaml', 'deploy/kubernetes.yaml', 'docs/deployment.md'])(
  'every variable in %s is a setting',
  (path) => {
    const text = readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8')
    const named = text
      .match(/\b[A-Z]+(_[A-Z]+)+\b|\b[A-Z]+(?==)/g)
      .filter((name) => !(name in ERROR_STATUS))
    const ours = named.filter((name) => !FOR_OTHER_PROGRAMS.test(name) && !name.startsWith('NODE_'))
    expect(ours.length).toBeGreaterThan(2)
    expect(ours.filter((name) => !SETTING_NAMES.includes(name))).toEqual([])
  },
)
