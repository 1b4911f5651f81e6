import { validateRecipe } from '@workbench/plugin-sdk'
import { expect, it } from 'vitest'
import { homeAt } from './hosts.ts'
import { inferRecipe } from './recipe.ts'

const HOME = 'https://app.example.com'
const SSO = 'https://sso.example.com'

const act = (kind, selector, type, more = {}) => {
  const { value, place = 'main', ...target } = more
  const base = { selector, type, label: '', hints: '', around: '', withPassword: false }
  return { kind, value, place, target: { ...base, ...target } }
}
const user = (value, more) => act('fill', '#user', 'text', { value, withPassword: true, ...more })
const password = (value, more) =>
  act('fill', '#pw', 'password', { value, withPassword: true, ...more })
const code = (value, more) => act('fill', '#code', 'text', { value, ...more })
const click = (selector, type = 'button', more) => act('click', selector, type, more)
const enter = act('press', '#pw', 'password')
const send = click('#go', 'submit')

/** Each page is its address, and then what was done on it. */
function seenOf(pages) {
  let at = 0
  const visits = []
  const actions = pages.flatMap(([address, ...done], index) => {
    const url = new URL(address, HOME).href
    at += 1000
    visits.push({ at, url })
    return done.map(({ target, ...action }) => {
      at += 1000
      const id = `${index}:${target.selector}`
      return { ...action, at, url, target: { ...target, id, documentId: String(index) } }
    })
  })
  const exchanges = visits.map((it) => ({ ...it, by: 'document', method: 'GET', headers: [] }))
  return { url: `${HOME}/`, actions, exchanges, visits }
}

function summary(pages) {
  const { startUrl, recipe, typed } = inferRecipe(seenOf(pages), HOME)
  const site = { loginUrl: startUrl, targetDomain: 'app.example.com', session: { dead: {} } }
  expect(validateRecipe(recipe, site).problems).toEqual([])
  const steps = recipe.steps.slice(1).map((step) => {
    const value = typed.find(({ key }) => step.value?.endsWith(`:${key}}}`))?.value
    const place = step.fill && step.on !== '/' ? '@sso' : ''
    return `${step.fill ?? step.click ?? step.press}${value ? `=${value}` : ''}${place}${step.optional ? '?' : ''}`
  })
  return [startUrl.replace(HOME, ''), ...steps].join(' ')
}

const PLAIN = '/login #user=ada #pw=right Enter'
const signIn = ['/login', user('ada'), password('right'), enter]
const banner = click('#accept', 'button', { around: 'Nous utilisons des cookies' })
const tick = click('#stay', 'checkbox')

it.each([
  [
    'a way round by other pages',
    [['/', click('#about', 'link')], ['/about', click('#in', 'link')], signIn],
    PLAIN,
  ],
  [
    'a search on the front page',
    [['/', act('fill', '#q', 'text', { value: 'x', hints: 'q' }), enter], signIn],
    PLAIN,
  ],
  [
    'a wrong password',
    [
      ['/login', user('ada'), password('wrong'), send],
      ['/session', password('right'), enter],
    ],
    PLAIN,
  ],
  ['a wrong name', [['/login', user('adda'), password('right'), enter, user('ada'), enter]], PLAIN],
  ['Enter before the password', [['/login', user('ada'), enter, password('right'), enter]], PLAIN],
  [
    'stray clicks, and a box ticked twice',
    [
      [
        '/login',
        click('#theme', 'button', { withPassword: true }),
        user('ada'),
        tick,
        tick,
        click('p', 'other'),
        password('right'),
        click('#eye', 'button', { withPassword: true }),
        enter,
      ],
    ],
    PLAIN,
  ],
  [
    'a look at "Forgot password"',
    [
      ['/login', user('ada'), click('#forgot', 'link')],
      ['/forgot', click('#back', 'link')],
      signIn,
    ],
    PLAIN,
  ],
  [
    'work after the login',
    [signIn, ['/home', click('#new'), act('fill', '#title', 'text', { value: 'Hi' }), send]],
    PLAIN,
  ],
  [
    'a banner on an earlier page',
    [['/', banner, click('#in', 'link')], signIn],
    '/login #accept? #user=ada #pw=right Enter',
  ],
  [
    'a button that opens the form',
    [['/', click('#open'), user('ada'), password('right'), send]],
    '/ #open? #user=ada #pw=right #go',
  ],
  [
    'two parts on one page',
    [
      [
        '/#/login',
        user('ada', { withPassword: false }),
        click('#next'),
        password('right'),
        tick,
        send,
      ],
    ],
    '/#/login #user=ada #next #stay? #pw=right #go',
  ],
  [
    'a wrong code',
    [signIn, ['/2fa', code('111111'), send], ['/2fa', code('222 222'), send]],
    `${PLAIN} #code=222222 #go?`,
  ],
  [
    'a numeric name and password',
    [['/login', user('123456'), password('654321'), enter]],
    '/login #user=123456 #pw=654321 Enter',
  ],
  [
    "a provider after the site's own form failed",
    [
      ['/login', user('ada'), password('local'), send],
      ['/login', click('#sso', 'link')],
      [`${SSO}/a?state=1`, user('ada@x'), password('right'), enter],
    ],
    '/login #sso #user=ada@x@sso #pw=right@sso Enter',
  ],
  [
    'a button that shows the name',
    [['/login', user('ada'), password('right'), click('text=Go on as ada', 'submit')]],
    PLAIN,
  ],
])('learns a login with %s', (_name, pages, expected) => {
  expect(summary(pages)).toBe(expected)
})

it.each([
  [
    'captcha',
    [
      [
        '/login',
        user('ada'),
        password('x'),
        act('fill', '#c', 'text', { value: 'k', hints: 'captcha' }),
        enter,
      ],
    ],
  ],
  ['mail or SMS', [signIn, ['/next', code('123456', { around: 'We sent a code by SMS.' }), send]]],
  ['not one from an authenticator', [signIn, ['/next', code('ab12-cd34', { hints: 'otp' }), send]]],
  ['no password', [['/login', user('ada', { withPassword: false }), send]]],
  ['in a frame', [['/login', password('x', { place: 'frame' }), enter]]],
  ['in a popup', [['/login', password('x', { place: 'popup' }), enter]]],
  ['does not use https', [['http://app.example.com/login', password('x'), enter]]],
  ['find it again', [['/login', password('x', { selector: undefined }), enter]]],
])('gives no recipe, and says why: %s', (why, pages) => {
  const { recipe, obstacle, typed } = inferRecipe(seenOf(pages), HOME)
  expect({ recipe, obstacle, typed }).toEqual({ obstacle: expect.stringContaining(why), typed: [] })
})

it('keeps what was typed out of labels and addresses', () => {
  const pages = [
    ['/login', user('ada@x.org', { withPassword: false }), send],
    [
      '/login/password?who=ada%40x.org',
      password('right', { label: 'Password for ada@x.org' }),
      enter,
    ],
  ]
  const { recipe, startUrl } = inferRecipe(seenOf(pages), HOME)
  expect(recipe.steps).toHaveLength(5)
  expect(JSON.stringify([recipe, startUrl])).not.toMatch(/ada|right/)
})

it.each([
  ['https://my.example.com/home', 'https://my.example.com'],
  [`${SSO}/consent`, undefined],
  ['http://my.example.com/home', undefined],
  ['https://example.org/', undefined],
])('takes %s for the site itself: %s', (pageUrl, home) => {
  expect(homeAt(pageUrl, seenOf([[`${SSO}/auth?client_id=app`]]))).toBe(home)
})
