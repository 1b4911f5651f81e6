import { stringifyJson } from '@workbench/common/json'
import { visible } from '@workbench/policy/visible'
import { useDisplayName } from '../../access/display-name.ts'
import { EffectBadge } from '../../access/effect-badge.tsx'
import { Facts } from '../../access/facts.tsx'
import { Notice } from '../../ui/notice.tsx'
import type { Approval } from './queries.ts'

/** Everything that an approval covers. */
export function Call({
  agent,
  integration,
  tool,
  effect,
  account,
  args = {},
}: Approval & { args?: unknown }) {
  const displayName = useDisplayName()
  const facts = {
    Agent: visible(agent.name),
    Integration: visible(displayName(integration)),
    Tool: <code className="text-[0.8125rem]">{visible(tool)}</code>,
    Effect: <EffectBadge effect={effect} />,
    ...(account !== undefined && { Account: visible(account) }),
  }
  return (
    <>
      <Facts facts={facts} />
      <Arguments json={stringifyJson(args, undefined, 2)} />
    </>
  )
}

function Arguments({ json }: { json: string }) {
  const text = visible(json)
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <p className="flex items-baseline justify-between gap-3">
        <span className="font-medium">Arguments</span>
        {/* Some systems hide scroll bars, so this is the only sign that there is more. */}
        <span className="text-muted text-xs">{text.length.toLocaleString()} characters</span>
      </p>
      <section
        aria-label="Arguments"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
        tabIndex={0}
        className="max-h-80 overflow-y-auto rounded-lg border border-line bg-sunken"
      >
        <pre className="whitespace-break-spaces px-3 py-2.5 font-mono text-xs/5">{text}</pre>
      </section>
      {text !== json && (
        <Notice tone="warn">
          These arguments hold invisible characters, shown here as \u codes.
        </Notice>
      )}
    </div>
  )
}
