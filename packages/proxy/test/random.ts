/** The same seed gives the same choices, so a failure can be repeated. */
export function seeded(seed) {
  let state = seed
  function below(limit) {
    state = (state * 48271) % 2147483647
    return state % limit
  }
  const pick = (items) => items[below(items.length)]
  const some = (items, most) => Array.from({ length: 1 + below(most) }, () => pick(items))

  /** Percent-encodes about a third of the characters, in either case. */
  const disguise = (text) =>
    text.replace(/[^/]/g, (char) => {
      const hex = char.charCodeAt(0).toString(16)
      return below(3) > 0 && char !== '%' ? char : `%${pick([hex, hex.toUpperCase()])}`
    })

  return { below, pick, some, disguise }
}
