import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { marked } from 'marked'
import { expect, test } from 'vitest'
import { ROOT, selectLibraries } from './libraries.ts'

function pagesUnder(dir) {
  return readdirSync(join(ROOT, dir), { withFileTypes: true }).flatMap((entry) => {
    const path = join(dir, entry.name)
    if (!entry.isDirectory()) return entry.name.endsWith('.md') ? [path] : []
    return /^(\.|node_modules$|dist$)/.test(entry.name) ? [] : pagesUnder(path)
  })
}

const pages = pagesUnder('.')
const read = (page) => readFileSync(join(ROOT, page), 'utf8')

function tokensOf(text, ...types) {
  const found = []
  marked.walkTokens(marked.lexer(text), (token) => {
    if (types.includes(token.type)) found.push(token)
  })
  return found
}

const anchorsOf = (page) =>
  tokensOf(read(page), 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

function brokenLinks(page, text = read(page)) {
  const links = tokensOf(text, 'link', 'image').map(({ href }) => href)
  return links.filter((link) => {
    if (/^[a-z]+:/.test(link)) return false
    const [path, anchor] = link.split('#')
    const target = path ? join(dirname(page), path) : page
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor))
  })
}

test('every link between pages leads somewhere', () => {
  expect(pages.flatMap((page) => brokenLinks(page).map((link) => `${page}: ${link}`))).toEqual([])
  const spoilt = '[a](#limits) [b](#no-such-heading) [c](docs/no-such-page.md)'
  expect(brokenLinks('README.md', spoilt)).toEqual(['#no-such-heading', 'docs/no-such-page.md'])
})

test('the README lists every page of the manual', () => {
  const manual = pages.filter((page) => dirname(page) === 'docs')
  expect(manual).toContain('docs/tools.md')
  expect(manual.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([])
})

test('the embedding page lists exactly the published libraries', () => {
  const rows = read('docs/embedding.md').match(/(?<=^\| \[)[\w-]+/gm)
  expect(rows.sort()).toEqual(selectLibraries([]).sort())
})

test('no page fetches our names from a registry, where they may belong to someone else', () => {
  const fetches = /\b(npx|bunx|(npm|pnpm|yarn|bun) (i|install|add|exec|dlx))( -\S+)* @?workbench\b/
  expect(pages.filter((page) => fetches.test(read(page)))).toEqual([])
  for (const line of ['npx -y workbench serve', 'npm install @workbench/egress']) {
    expect(line).toMatch(fetches)
  }
})
