import { fileURLToPath } from 'node:url'
import product from '../../../package.json' with { type: 'json' }

export const VERSION = product.version

/** A path in the built package, whose bundled files all sit in one directory. */
export const builtPath = (name: string) => fileURLToPath(new URL(name, import.meta.url))
