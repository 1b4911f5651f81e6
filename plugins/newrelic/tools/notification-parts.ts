import { z } from 'zod'

/** The selection for an `AiNotificationsError`, which is a union. */
export const NOTIFICATION_ERROR = `error {
  ... on AiNotificationsResponseError { type description details }
  ... on AiNotificationsSuggestionError { type description details }
  ... on AiNotificationsDataValidationError { details fields { field message } }
  ... on AiNotificationsConstraintsError { constraints { name dependencies } }
}`

/** Takes a plain object, and gives the list of keys and values that NerdGraph wants. */
export const keyValues = z
  .record(z.string().min(1), z.string())
  .transform((record) => Object.entries(record).map(([key, value]) => ({ key, value })))
