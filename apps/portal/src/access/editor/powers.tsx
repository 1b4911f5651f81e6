import { Choice } from '../../ui/field.tsx'
import { useDisplayName } from '../display-name.ts'
import { allowsManagingConnections, EFFECTS, overridesOf, ruleFor } from '../rules.ts'
import type { PartProps } from './props.ts'

const list = new Intl.ListFormat('en')
const BY_ADMIN = 'An admin has turned this off for every agent.'

/** What an agent may do apart from calling tools. */
export function Powers(props: PartProps) {
  return (
    <div>
      <RawAccess {...props} />
      <ManageConnections {...props} />
    </div>
  )
}

function RawAccess({ policy, ceiling, onChange }: PartProps) {
  const displayName = useDisplayName()
  const limitsAnEffect = [policy, ceiling].some((layer) =>
    EFFECTS.some((effect) => ruleFor(layer, effect) !== 'allow'),
  )
  const limited = [policy, ceiling].flatMap(overridesOf).filter(({ rule }) => rule !== 'allow')
  const names = new Set(limited.map(({ integration }) => displayName(integration)))
  const isOffAnyway = limitsAnEffect || ceiling.rawAccess === false

  function hint() {
    if (ceiling.rawAccess === false) return BY_ADMIN
    if (limitsAnEffect)
      return 'Off while anything is set to ask or deny, since nobody can tell what a raw request does.'
    const purpose = 'It can send any request to a service’s API, with curl_session.'
    return names.size > 0
      ? `${purpose} Off for ${list.format(names)}, where a tool is set to ask or deny.`
      : purpose
  }

  return (
    <Choice
      type="checkbox"
      label="Raw access"
      hint={hint()}
      disabled={isOffAnyway}
      checked={!isOffAnyway && policy.rawAccess !== false}
      onChange={({ target }) =>
        onChange({ ...policy, rawAccess: target.checked ? undefined : false })
      }
    />
  )
}

function ManageConnections({ subject, policy, ceiling, onChange }: PartProps) {
  const unset = { ...policy, manageConnections: undefined }
  const byDefault =
    subject === 'ceiling' || allowsManagingConnections(unset, { isKey: subject === 'key' })
  const isOffAnyway = ceiling.manageConnections === false

  return (
    <Choice
      type="checkbox"
      label="Manage connections"
      hint={
        isOffAnyway
          ? BY_ADMIN
          : 'It can save keys, import cookies and disconnect accounts, over HTTP.'
      }
      disabled={isOffAnyway}
      checked={!isOffAnyway && (policy.manageConnections ?? byDefault)}
      onChange={({ target: { checked } }) =>
        onChange(checked === byDefault ? unset : { ...policy, manageConnections: checked })
      }
    />
  )
}
