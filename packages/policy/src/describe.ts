import { EFFECTS, type Policy } from './schema.ts'

const onOff = (label: string, value?: boolean) =>
  value !== undefined && `${label}: ${value ? 'on' : 'off'}`

/** A policy on one line, such as `write: deny; raw access: off`. */
export function describePolicy(policy: Policy): string {
  const { integrations, effects, tools = {}, rawAccess, manageConnections } = policy
  const rules = [
    ...EFFECTS.map((effect) => effects?.[effect] && `${effect}: ${effects[effect]}`),
    onOff('raw access', rawAccess),
    onOff('managing connections', manageConnections),
    integrations && `integrations: ${integrations.join(', ') || 'none'}`,
    ...Object.values(tools).flatMap((byTool) =>
      Object.entries(byTool).map(([tool, rule]) => `${tool}: ${rule}`),
    ),
  ]
  return rules.filter(Boolean).join('; ') || 'no limits'
}
