import tailwindcss from '@tailwindcss/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [tailwindcss()],
  // The content security policy takes no font from a data: URL.
  build: { assetsInlineLimit: 0 },
})
