import { useSyncExternalStore } from 'react'

const PROOF = 'workbench.proof'
const NEXT = 'workbench.next'
// As long as a sign-in link lasts.
const NEXT_TTL_MS = 15 * 60_000

// The browser tells the other tabs of a change, but not the tab that made it.
const announce = () => dispatchEvent(new StorageEvent('storage', { key: PROOF }))

/** The half of a session that other ports on this host cannot read, as they can its cookie. */
export const proof = {
  get: () => localStorage.getItem(PROOF),
  set(value: string) {
    localStorage.setItem(PROOF, value)
    announce()
  },
  clear() {
    localStorage.removeItem(PROOF)
    announce()
  },
  subscribe(listener: () => void) {
    const onStorage = ({ key }: StorageEvent) => (key === PROOF || key === null) && listener()
    addEventListener('storage', onStorage)
    return () => removeEventListener('storage', onStorage)
  },
}

export const useProof = () => useSyncExternalStore(proof.subscribe, proof.get)

/** The page that was asked for while signed out. It is stored, since a link opens in a new tab. */
export const wantedPage = {
  remember(path: string) {
    localStorage.setItem(NEXT, JSON.stringify({ path, until: Date.now() + NEXT_TTL_MS }))
  },
  take() {
    const stored: { path: string; until: number } | null = JSON.parse(
      localStorage.getItem(NEXT) ?? 'null',
    )
    localStorage.removeItem(NEXT)
    return stored && stored.until > Date.now() ? stored.path : undefined
  },
}
