import { expect, it } from 'vitest'
import { describeSite } from './site.ts'

const site = (loginUrl) =>
  describeSite({ loginUrl, targetDomain: 'app.example.com', cookieDomains: ['cdn.example.net'] })

it("resolves paths against loginUrl's origin only when that is on targetDomain", () => {
  expect(site('http://app.example.com:8080/in').resolve('/a')).toBe('http://app.example.com:8080/a')
  expect(site('https://id.example.com/in').resolve('/a')).toBe('https://app.example.com/a')
  expect(site('https://id.example.com/in').resolve('loginUrl')).toBe('https://id.example.com/in')
})

it('owns the cookies that the site is sent', () => {
  const own = ['app.example.com', 'eu.app.example.com', '.example.com', '.cdn.example.net']
  const foreign = ['example.com', 'id.example.com', 'myapp.example.com']
  const { owns } = site('https://app.example.com')
  expect([...own, ...foreign].filter((domain) => owns({ domain }))).toEqual(own)
})
