/** Small enough that, as JSON, it seldom passes the gateway's own limit for one result. */
export const PART_LENGTH = 30_000

/** `localhost:3000` has a port, and no scheme. */
export const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i

/** A page chooses the length of its title, address and dialogs. */
export const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length)}…` : text

export function position(offset: number, totalLength: number) {
  const end = offset + PART_LENGTH
  return end < totalLength ? { nextOffset: end, totalLength } : {}
}
