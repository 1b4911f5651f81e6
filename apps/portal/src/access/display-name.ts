import { useIntegrations } from '../api/integrations.ts'

/** An integration that is not loaded goes by its plain name. */
export function useDisplayName() {
  const known = useIntegrations().data
  return (name: string) => known?.find((it) => it.name === name)?.displayName ?? name
}
