import { Segmented } from '../../ui/segmented.tsx'
import { EFFECTS, RULES, ruleFor } from '../rules.ts'
import type { PartProps } from './props.ts'
import { Stricter } from './stricter.tsx'

const WORDS = {
  read: { label: 'Read', hint: 'Looks things up' },
  write: { label: 'Write', hint: 'Creates or changes' },
  destructive: { label: 'Destructive', hint: 'Hard to undo' },
}

export function EffectRules({ policy, ceiling, onChange }: PartProps) {
  return (
    <fieldset className="min-w-0">
      <legend className="font-medium">By what a tool does</legend>
      {EFFECTS.map((effect) => (
        <div
          key={effect}
          className="mt-2 flex flex-wrap items-center justify-between gap-x-2 gap-y-1"
        >
          <div className="grow basis-40">
            <p className="flex flex-wrap items-center gap-x-2">
              {WORDS[effect].label}
              <Stricter own={ruleFor(policy, effect)} ceiling={ruleFor(ceiling, effect)} />
            </p>
            <p className="text-muted text-xs">{WORDS[effect].hint}</p>
          </div>
          <Segmented
            label={`${WORDS[effect].label} tools`}
            options={RULES}
            value={ruleFor(policy, effect)}
            onChange={(rule) =>
              onChange({ ...policy, effects: { ...policy.effects, [effect]: rule } })
            }
          />
        </div>
      ))}
    </fieldset>
  )
}
