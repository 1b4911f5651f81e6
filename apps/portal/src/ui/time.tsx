const UNITS = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const
const relative = new Intl.RelativeTimeFormat('en')

function fromNow(at: number) {
  const distance = at - Date.now()
  const fit = UNITS.find(([, ms]) => Math.abs(distance) >= ms)
  return fit ? relative.format(Math.round(distance / fit[1]), fit[0]) : 'just now'
}

export function Time({ at }: { at: number }) {
  const date = new Date(at)
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {fromNow(at)}
    </time>
  )
}
