import type { Integration, ManifestProblem, Tool } from '@workbench/plugin-sdk'

export interface Problem {
  /** After an error the plugin, or the tool that `field` names, is left out. */
  severity: 'error' | 'warning'
  plugin: string
  file: string
  field?: string
  message: string
  /** Set on a warning after which nothing is left out or ignored. */
  advice?: true
}

export interface Logo {
  /** A media type, such as `image/svg+xml`. */
  type: string
  bytes: Uint8Array
}

export interface Plugin {
  integration: Integration
  tools: Tool[]
  /** Its directory, or a label for one made from values. */
  source: string
  logo?: Logo
}

export interface Loaded {
  plugins: Plugin[]
  problems: Problem[]
}

export function formatProblem({ severity, plugin, file, field, message }: Problem): string {
  return `${severity} [${plugin}] ${file}: ${field ? `${field}: ` : ''}${message}`
}

export function pluginWarning({ integration, source }: Plugin, message: string): Problem {
  return { severity: 'warning', plugin: integration.name, file: source, message }
}

/** Says which plugin and file each problem is in. */
export function locate(problems: ManifestProblem[], plugin: string, file: string): Problem[] {
  return problems.map((problem) => ({ ...problem, plugin, file }))
}

/** A load that gave one error and no plugin. */
export function failed(plugin: string, file: string, message: string): Loaded {
  return { plugins: [], problems: [{ severity: 'error', plugin, file, message }] }
}
