import { ArrowUpRight } from 'lucide-react'
import { Badge } from '../../ui/badge.tsx'
import { buttonStyle } from '../../ui/button.tsx'
import { ConfirmButton } from '../../ui/confirm.tsx'
import { DialogButton } from '../../ui/dialog.tsx'
import { IconTile, Row } from '../../ui/list.tsx'
import { count } from '../../ui/text.ts'
import { Time } from '../../ui/time.tsx'
import { AccessForm } from './access-form.tsx'
import { ACCESS, deleteJot, type Jot } from './jots.ts'

function sizeText(bytes: number) {
  const kib = Math.ceil(bytes / 1024)
  return kib < 1024 ? `${kib} KiB` : `${(kib / 1024).toFixed(1)} MiB`
}

export function JotRow({ jot }: { jot: Jot }) {
  const { name, url, fileCount, size, updatedAt } = jot
  const { label, icon, tone } = ACCESS[jot.access]
  const accessTitle = `Access to “${name}”`
  return (
    <Row
      lead={<IconTile icon={icon} />}
      title={name}
      badges={<Badge tone={tone}>{label}</Badge>}
      detail={
        <>
          {count(fileCount, 'file')} · {sizeText(size)} · Changed <Time at={updatedAt} />
        </>
      }
    >
      <a
        href={url}
        target="_blank"
        rel="noreferrer"
        aria-label={`Open “${name}”`}
        className={buttonStyle()}
      >
        Open <ArrowUpRight />
      </a>
      <DialogButton label="Access" aria-label={accessTitle} title={accessTitle}>
        {(close) => <AccessForm jot={jot} close={close} />}
      </DialogButton>
      <ConfirmButton verb="Delete" subject={`“${name}”`} action={() => deleteJot(name)}>
        Its link stops working, and anyone can take its name. It cannot be restored.
      </ConfirmButton>
    </Row>
  )
}
