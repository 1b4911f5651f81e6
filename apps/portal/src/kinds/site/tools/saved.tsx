import { useMutation } from '@tanstack/react-query'
import { EffectBadge } from '../../../access/effect-badge.tsx'
import { ConfirmButton } from '../../../ui/confirm.tsx'
import { DialogButton } from '../../../ui/dialog.tsx'
import { Form, type FormValues, SubmitRow } from '../../../ui/form.tsx'
import { Row } from '../../../ui/list.tsx'
import { ErrorNotice } from '../../../ui/notice.tsx'
import { type LearnedTool, siteRoute } from '../queries.ts'
import { editOf, RequestLine, ToolFields } from './fields.tsx'

const route = siteRoute.tools[':tool']

interface Props {
  site: string
  tool: LearnedTool
}

const paramOf = ({ site, tool }: Props) => ({ name: site, tool: tool.name })

export function SavedTool(props: Props) {
  const { tool } = props
  return (
    <Row
      title={<code className="text-[0.8125rem]">{tool.tool}</code>}
      badges={<EffectBadge effect={tool.effect} />}
      detail={<span className="line-clamp-2">{tool.description}</span>}
    >
      <DialogButton
        label="Edit"
        aria-label={`Edit ${tool.tool}`}
        title={`Edit ${tool.tool}`}
        description={<RequestLine tool={tool} />}
        wide
      >
        {(close) => <EditTool {...props} close={close} />}
      </DialogButton>
      <ConfirmButton
        verb="Remove"
        subject={tool.tool}
        action={() => route.$delete({ param: paramOf(props) })}
      >
        Agents lose this tool. To get it back, record the job again.
      </ConfirmButton>
    </Row>
  )
}

function EditTool({ close, ...props }: Props & { close(): void }) {
  const save = useMutation({
    mutationFn: (values: FormValues) =>
      route.$patch({ param: paramOf(props), json: editOf(props.tool, values) }),
    onSuccess: close,
  })
  return (
    <Form onSubmit={save.mutate}>
      <ToolFields {...props} />
      <ErrorNotice error={save.error} />
      <SubmitRow label="Save" busy={save.isPending} onCancel={close} />
    </Form>
  )
}
