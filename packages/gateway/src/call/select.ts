import { isRecord } from '@workbench/common'

/** Keeps only the fields that the dotted paths name. A path passes through arrays. */
export function select(value: unknown, paths: string[]): unknown {
  return pick(
    value,
    paths.map((path) =>
      path
        .replace(/\[\*?\]/g, '')
        .split('.')
        .filter(Boolean),
    ),
  )
}

function pick(value: unknown, paths: string[][]): unknown {
  if (paths.some((path) => path.length === 0)) return value
  if (Array.isArray(value)) return value.map((item) => pick(item, paths))
  if (!isRecord(value)) return value

  const kept = Object.entries(value).flatMap(([key, item]) => {
    // A field's own name may hold dots, as in "http.statusCode".
    const parts = key.split('.')
    const below = paths
      .filter((path) => parts.every((part, index) => path[index] === part))
      .map((path) => path.slice(parts.length))
    return below.length > 0 ? [[key, pick(item, below)]] : []
  })
  return Object.fromEntries(kept)
}
