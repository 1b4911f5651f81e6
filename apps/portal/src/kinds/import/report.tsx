import type { InferResponseType } from 'hono/client'
import { Fragment } from 'react'
import type { api } from '../../api/client.ts'
import { Badge } from '../../ui/badge.tsx'
import { List, Row } from '../../ui/list.tsx'

export type Report = InferResponseType<typeof api.servers.import.$post>

/** What an import would do with each server in a preview, and otherwise what it did. */
export function ReportList({ report, preview }: { report: Report; preview?: boolean }) {
  return (
    <List>
      {report.added.map(({ name, note, details }) => (
        <Row
          key={name}
          title={name}
          badges={<Badge tone="good">{preview ? 'New' : 'Added'}</Badge>}
          detail={
            <>
              {preview && <Details pairs={details} />}
              {note && <p className={preview ? 'mt-1 text-ink' : ''}>{note}</p>}
            </>
          }
        />
      ))}
      {report.skipped.map(({ label, reason }, index) => (
        <Row key={index} title={label} badges={<Badge>Skipped</Badge>} detail={reason} />
      ))}
    </List>
  )
}

function Details({ pairs }: { pairs: [string, string][] }) {
  return (
    <dl className="grid grid-cols-[4.5rem_minmax(0,1fr)] gap-x-2 gap-y-0.5">
      {pairs.map(([heading, text]) => (
        <Fragment key={heading}>
          <dt>{heading}</dt>
          <dd className="font-mono text-ink">{text}</dd>
        </Fragment>
      ))}
    </dl>
  )
}
