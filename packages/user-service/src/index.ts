export { launchd } from './launchd.ts'
export type { Manager, Run, Service } from './manager.ts'
export { installService, type Outcome, uninstallService } from './service.ts'
export { systemd } from './systemd.ts'
