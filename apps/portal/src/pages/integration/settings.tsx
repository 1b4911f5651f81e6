import { Globe } from 'lucide-react'
import { useLocation } from 'wouter'
import type { Integration } from '../../api/integrations.ts'
import { RemoveButton } from '../../kinds/controls.tsx'
import { EditButton } from '../../kinds/dialogs.tsx'
import { KINDS } from '../../kinds/table.ts'
import { Badge } from '../../ui/badge.tsx'
import { IconTile, List, Row } from '../../ui/list.tsx'
import { Section } from '../../ui/page.tsx'

/** For an integration that someone added, and so not for a plugin. */
export function Settings({ integration }: { integration: Integration }) {
  const { name, shared, canManage } = integration
  const kind = KINDS.get(integration.kind)
  const [, navigate] = useLocation()
  return (
    <Section title="Settings">
      <List>
        <Row
          lead={<IconTile icon={Globe} />}
          title={name}
          badges={<Badge>{shared ? 'For everyone' : 'Only you'}</Badge>}
          detail={
            kind
              ? kind.Summary && <kind.Summary name={name} />
              : `The portal has no form for the kind “${integration.kind}”, so its settings cannot be changed here.`
          }
        >
          {canManage && (
            <>
              {kind?.Actions && <kind.Actions integration={integration} />}
              {kind && <EditButton name={name} kind={kind} />}
              <RemoveButton
                name={name}
                shared={shared}
                more={kind?.removes}
                onRemoved={() => navigate('/integrations')}
              />
            </>
          )}
        </Row>
      </List>
    </Section>
  )
}
