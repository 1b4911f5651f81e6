export const REGIONS = {
  US: { api: 'api.newrelic.com', app: 'one.newrelic.com' },
  EU: { api: 'api.eu.newrelic.com', app: 'one.eu.newrelic.com' },
  JP: { api: 'api.jp.newrelic.com', app: 'one.jp.newrelic.com' },
}
