import { listedName } from '@workbench/plugin-sdk'

/** A remote tool's name in the catalogue. */
export const catalogName = (server: string, tool: string) => listedName(`${server}__${tool}`)
