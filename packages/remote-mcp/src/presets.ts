export interface Preset {
  label: string
  url: string
  /** What it takes beyond signing in. */
  note?: string
  /** It registers no clients, so it needs an OAuth app made with its vendor. */
  needsApp?: boolean
}

const OR_TOKEN = 'Sign in, or give a token in the header "Authorization: Bearer <token>".'

export const PRESETS: Preset[] = [
  { label: 'Asana', url: 'https://mcp.asana.com/v2/mcp', needsApp: true },
  { label: 'Atlassian', url: 'https://mcp.atlassian.com/v2/mcp' },
  { label: 'Cloudflare', url: 'https://mcp.cloudflare.com/mcp', note: OR_TOKEN },
  {
    label: 'Exa',
    url: 'https://mcp.exa.ai/mcp',
    note: 'Works as it is, within limits. For more, give a key in the header "x-api-key", or end the URL in /mcp/oauth and sign in.',
  },
  {
    label: 'Figma',
    url: 'https://mcp.figma.com/mcp',
    note: 'Figma admits only the clients that it has approved, so expect to sign in from each agent.',
  },
  {
    label: 'GitHub',
    url: 'https://api.githubcopilot.com/mcp/',
    note: 'Give an OAuth app, or a personal token in the header "Authorization: Bearer <token>".',
    needsApp: true,
  },
  { label: 'Linear', url: 'https://mcp.linear.app/mcp' },
  { label: 'Neon', url: 'https://mcp.neon.tech/mcp', note: OR_TOKEN },
  { label: 'Notion', url: 'https://mcp.notion.com/mcp' },
  { label: 'Sentry', url: 'https://mcp.sentry.dev/mcp' },
  { label: 'Slack', url: 'https://mcp.slack.com/mcp', needsApp: true },
  { label: 'Stripe', url: 'https://mcp.stripe.com/' },
  { label: 'Supabase', url: 'https://mcp.supabase.com/mcp', note: OR_TOKEN },
]
