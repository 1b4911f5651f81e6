import { Time } from '../ui/time.tsx'

export function LastUse({ at }: { at?: number }) {
  if (at === undefined) return 'Never used'
  return (
    <>
      Last used <Time at={at} />
    </>
  )
}
