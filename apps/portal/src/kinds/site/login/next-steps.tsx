import { useIntegration } from '../../../api/integrations.ts'

export function NextSteps({ name }: { name: string }) {
  const canManage = useIntegration(name).data?.canManage
  return (
    <div>
      <h3 className="font-medium">What to do next</h3>
      <ul className="mt-1 grid list-disc gap-1 pl-5">
        <li>
          Ask an agent for something on the site. It reads pages with{' '}
          <code className="inline-code">{name}__get</code> and sends forms with{' '}
          <code className="inline-code">{name}__send</code>.
        </li>
        {canManage && (
          <li>On the site's page, record a job that you often do, and it becomes a tool.</li>
        )}
      </ul>
    </div>
  )
}
