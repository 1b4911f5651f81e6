import type { Page } from 'playwright-core'

const MASK = '••••••'
/** A shorter password is masked only where it stands alone, or it would riddle the page. */
const DISTINCT_LENGTH = 6

interface AriaNode {
  role: string
  name?: string
  text?: string
  children?: (AriaNode | string)[]
  [property: string]: unknown
}

async function passwordsIn(page: Page): Promise<string[]> {
  const perFrame = page.frames().map((frame) =>
    frame
      .locator('input[type=password]')
      .evaluateAll((inputs: object[]) => inputs.map((input) => String(Reflect.get(input, 'value'))))
      // A frame that has gone is in no snapshot either.
      .catch(() => []),
  )
  return (await Promise.all(perFrame)).flat()
}

/** A field's value is also part of the name of a row, cell or label around it. */
function masker(passwords: string[]): (text: string) => string {
  // The snapshot collapses white space and drops these invisible characters.
  const shown = passwords.map((password) =>
    password
      .replace(/[\u200b\u00ad]/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  )
  const longestFirst = [...new Set(shown)].filter(Boolean).sort((a, b) => b.length - a.length)
  function hide(text: string, password: string) {
    if (password.length >= DISTINCT_LENGTH) return text.replaceAll(password, MASK)
    const pass = (padded: string) => padded.replaceAll(` ${password} `, ` ${MASK} `)
    // Neighbours share the space between them, so one pass reaches only every other one.
    return pass(pass(` ${text} `)).slice(1, -1)
  }
  return (text) => longestFirst.reduce(hide, text)
}

function linesOf(node: AriaNode | string, mask: (text: string) => string, indent = ''): string[] {
  if (typeof node === 'string') return [`${indent}- text: ${mask(node)}`]
  const { role, name, text, children = [], baseURI: _, ...properties } = node
  const parts = [
    role,
    ...(name ? [JSON.stringify(mask(name))] : []),
    ...Object.entries(properties).map(([key, value]) =>
      value === true ? `[${key}]` : `[${key}=${String(value).replace(/\s+/g, ' ')}]`,
    ),
  ]
  return [
    `${indent}- ${parts.join(' ')}${text ? `: ${mask(text)}` : ''}`,
    ...children.flatMap((child) => linesOf(child, mask, `${indent}  `)),
  ]
}

/** From Playwright's JSON, since its YAML would quote and escape a password out of recognition. */
export async function snapshotOf(page: Page): Promise<string> {
  const before = await passwordsIn(page)
  const tree = (await page.ariaSnapshotJSON({ mode: 'ai' })) as AriaNode[]
  const mask = masker([...before, ...(await passwordsIn(page))])
  return tree.flatMap((node) => linesOf(node, mask)).join('\n')
}
