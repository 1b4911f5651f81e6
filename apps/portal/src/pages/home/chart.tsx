import { Link } from 'wouter'
import { Loaded } from '../../ui/loaded.tsx'
import { Section } from '../../ui/page.tsx'
import { type Day, useDays } from './calls.ts'

const HEIGHT = 112
/** So that one error among thousands of calls still shows. */
const THINNEST = 2
const date = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' })
const number = new Intl.NumberFormat()

export function CallsChart() {
  const days = useDays()
  const all = (
    <Link href="/activity" className="shrink-0 text-muted hover:text-ink">
      All activity
    </Link>
  )
  return (
    <Section title="Calls in the last 14 days" action={all}>
      <Loaded query={days}>
        {(days) => (
          <div className="card relative grid grid-cols-1 gap-4 p-4">
            <dl className="flex gap-8">
              <Total label="Calls" swatch="bg-accent" amounts={days.map((day) => day.calls)} />
              <Total label="Errors" swatch="bg-bad" amounts={days.map((day) => day.errors)} />
            </dl>
            <Bars days={days} />
            <Figures days={days} />
          </div>
        )}
      </Loaded>
    </Section>
  )
}

function Total({ label, swatch, amounts }: { label: string; swatch: string; amounts: number[] }) {
  return (
    <div>
      <dt className="flex items-center gap-1.5 text-muted text-xs">
        <span className={`size-2 rounded-xs ${swatch}`} />
        {label}
      </dt>
      <dd className="font-semibold text-xl tabular-nums">
        {number.format(amounts.reduce((sum, amount) => sum + amount, 0))}
      </dd>
    </div>
  )
}

function Bars({ days }: { days: Day[] }) {
  const most = Math.max(...days.map(({ calls }) => calls))
  const heightOf = (amount: number) => amount && Math.max(THINNEST, (amount / most) * HEIGHT)
  const slot = 100 / days.length

  return (
    <div aria-hidden className="text-muted text-xs">
      <p className="text-right">{most > 0 ? number.format(most) : 'No calls in this time'}</p>
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: the table beside it has the same figures */}
      <svg
        width="100%"
        height={HEIGHT}
        className="box-content border-line border-y [border-top-style:dashed]"
      >
        {days.map(({ start, calls, errors }, index) => {
          const across = { x: `${(index + 0.15) * slot}%`, width: `${0.7 * slot}%` }
          const top = HEIGHT - heightOf(calls)
          return (
            <g key={start.getTime()}>
              <title>{`${date.format(start)}: ${number.format(calls)}, of which ${number.format(errors)} failed`}</title>
              <rect {...across} y={top} height={heightOf(calls)} className="fill-accent" />
              <rect {...across} y={top} height={heightOf(errors)} className="fill-bad" />
            </g>
          )
        })}
      </svg>
      <p className="mt-1 flex justify-between">
        <span>{date.format(days[0]?.start)}</span>
        <span>Today</span>
      </p>
    </div>
  )
}

function Figures({ days }: { days: Day[] }) {
  return (
    <div className="sr-only">
      <table>
        <caption>Calls and errors by day</caption>
        <thead>
          <tr>
            <th scope="col">Day</th>
            <th scope="col">Calls</th>
            <th scope="col">Errors</th>
          </tr>
        </thead>
        <tbody>
          {days.map(({ start, calls, errors }) => (
            <tr key={start.getTime()}>
              <th scope="row">{date.format(start)}</th>
              <td>{calls}</td>
              <td>{errors}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
