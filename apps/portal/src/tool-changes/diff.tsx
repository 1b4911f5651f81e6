import { ArrowRight } from 'lucide-react'
import { EffectBadge } from '../access/effect-badge.tsx'
import type { ToolChange } from './queries.ts'

type Part = ToolChange['texts'][number]['parts'][number]

function DiffPart({ kind, text }: Part) {
  if (kind === 'added') return <ins className="rounded-xs bg-good-soft text-good">{text}</ins>
  if (kind === 'removed') return <del className="rounded-xs bg-bad-soft text-bad">{text}</del>
  return text
}

/** What a server has changed in one tool. Nothing is cut short, since all of it is accepted. */
export function Diff({ change }: { change: ToolChange }) {
  const { isNew, effect, heldEffect, texts } = change
  return (
    <dl className="grid grid-cols-1 gap-x-4 gap-y-1.5 sm:grid-cols-[11rem_minmax(0,1fr)]">
      {(heldEffect || isNew) && (
        <>
          <dt className="text-muted">Effect</dt>
          <dd className="flex items-center gap-1.5">
            {heldEffect && (
              <>
                <EffectBadge effect={heldEffect} />
                <ArrowRight />
                <span className="sr-only">becomes</span>
              </>
            )}
            <EffectBadge effect={effect} />
          </dd>
        </>
      )}
      {texts.map(({ label, parts }, row) => (
        <div key={row} className="contents">
          <dt className="text-muted">{label}</dt>
          {/* Stacked marks on a letter must not draw over the lines around it. */}
          <dd className="overflow-hidden whitespace-pre-wrap">
            {parts.map((part, at) => (
              <DiffPart key={at} {...part} />
            ))}
          </dd>
        </div>
      ))}
    </dl>
  )
}
