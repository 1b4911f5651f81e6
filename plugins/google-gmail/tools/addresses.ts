import { ToolError } from '@workbench/plugin-sdk'
import type { AddressObject } from 'mailparser'

export interface Mailbox {
  name: string
  address: string
}

const ADDRESS = /^[^\s@<>,;]+@[^\s@<>,;]+\.[^\s@<>,;]+$/

/** Reads what a person would type into a To field, and refuses what would lose a recipient. */
export async function parseAddresses(typed: string | string[] = []): Promise<Mailbox[]> {
  const { default: parse } = await import('nodemailer/lib/addressparser')
  const texts = [typed].flat().filter((text) => text.trim() !== '')
  return texts.flatMap((text) => {
    const found = parse(text, { flatten: true })
    // The parser takes the second of two addresses without a comma between for a name.
    const isSound = ({ name, address }: Mailbox) =>
      ADDRESS.test(address) && (!name.includes('@') || name === address || isQuoted(name, text))
    if (found.length > 0 && found.every(isSound)) return found
    throw new ToolError(
      'INVALID_ARGS',
      `${JSON.stringify(text)} is not a list of email addresses. Write ana@example.com or "Ana Silva" <ana@example.com>, with commas between them.`,
    )
  })
}

const isQuoted = (name: string, text: string) => text.includes(`"${name}"`)

/** A header's mailboxes, with groups opened. */
export function mailboxesOf(header: AddressObject | AddressObject[] = []): Mailbox[] {
  return [header]
    .flat()
    .flatMap(({ value }) => value)
    .flatMap((entry) => entry.group ?? entry)
    .flatMap(({ name, address }) => (address ? { name, address } : []))
}

/** In a form that `parseAddresses` reads back. */
export function showAddresses(mailboxes: Mailbox[]): string | undefined {
  const shown = mailboxes.map(({ name, address }) =>
    name ? `"${name.replace(/["\\]/g, '\\$&')}" <${address}>` : address,
  )
  return shown.join(', ') || undefined
}
