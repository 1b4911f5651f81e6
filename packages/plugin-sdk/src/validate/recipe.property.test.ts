import { expect, test } from 'vitest'
import { validateRecipe } from './recipe.ts'

const site = {
  loginUrl: 'https://app.example/login',
  targetDomain: 'app.example',
  session: { dead: { status: [401] } },
}
const credentials = [{ key: 'password', label: 'Password' }]

let state = 4747
function pick(options) {
  state = (state * 48_271) % 2_147_483_647
  return options[state % options.length]
}

test('an accepted step leads a browser nowhere but to the site', () => {
  const pieces = ['/', '/', '\\', '\t', '\n', ' ', '@', '.', '#', '?', 'app.example', 'evil.test']
  let accepted = 0
  for (let round = 0; round < 3000; round++) {
    const tail = Array.from({ length: pick([1, 2, 3, 4]) }, () => pick(pieces)).join('')
    const goto = pick(['', '/', 'https:', 'https://', 'https://app.example', 'data:']) + tail
    const { recipe } = validateRecipe({ steps: [{ goto }] }, site)
    if (!recipe) continue
    accepted++
    const { hostname } = new URL(recipe.steps[0].goto, site.loginUrl)
    expect(hostname, JSON.stringify(goto)).toMatch(/(^|\.)app\.example\.?$/)
  }
  expect(accepted).toBeGreaterThan(300)
})

test('sound steps pass in any order, and one bad step fails at its own place', () => {
  const sound = [
    { goto: 'loginUrl' },
    { click: 'text=Sign in', optional: true },
    { fill: '#p', value: 'x{{cred:password}}' },
    { press: 'Enter', timeoutMs: 120_000 },
    { waitUrl: '/home' },
  ]
  const bad = [
    ...[null, 7, 'click', [], {}],
    { click: 'a', press: 'Enter' },
    { goto: '/?p={{cred:password}}' },
    { fill: '#p', value: '{{totp:other}}' },
    { waitUrl: 'https://evil.test/' },
  ]
  for (let round = 0; round < 300; round++) {
    const steps = Array.from({ length: pick([1, 2, 5, 9]) }, () => pick(sound))
    expect(validateRecipe({ credentials, steps }, site).recipe).toEqual({ credentials, steps })

    const at = pick([...steps.keys()])
    const result = validateRecipe({ credentials, steps: steps.with(at, pick(bad)) }, site)
    expect(result.recipe).toBeUndefined()
    expect(result.problems).not.toEqual([])
    for (const { message } of result.problems) expect(message).toMatch(`Step ${at + 1}: `)
  }
})
