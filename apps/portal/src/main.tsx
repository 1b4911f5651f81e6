import { QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { queryClient } from './api/cache.ts'
import { proof } from './session/storage.ts'
import { App } from './shell/app.tsx'

// Whoever signs in next must see nothing of the person before.
proof.subscribe(() => queryClient.removeQueries())

const root = document.getElementById('root')
if (root) {
  createRoot(root).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  )
}
