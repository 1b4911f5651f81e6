export { listAccounts } from './accounts.ts'
export { createAiNotificationsChannel } from './channels.ts'
export { configureCloudIntegration, listCloudAccounts } from './cloud.ts'
export { createStaticNrqlCondition } from './conditions.ts'
export { addWidgetsToDashboardPage, getDashboard } from './dashboards.ts'
export {
  createAiNotificationsDestination,
  listAiNotificationsDestinations,
} from './destinations.ts'
export { addTagsToEntity, searchEntities } from './entities.ts'
export {
  addNotificationChannelsToPolicy,
  createAlertNotificationChannel,
} from './legacy-channels.ts'
export { runNrql } from './nrql.ts'
export { createAlertPolicy, listAlertPolicies } from './policies.ts'
export { createAiWorkflow } from './workflows.ts'
