import { visible } from '@workbench/policy/visible'
import { useBrowserStatus } from '../../../live/status.ts'
import { Button } from '../../../ui/button.tsx'
import { DialogButton } from '../../../ui/dialog.tsx'
import { Actions } from '../../../ui/form.tsx'
import { Section } from '../../../ui/page.tsx'
import { Origins } from '../../api/overview.tsx'
import { startLogin } from '../open-window.ts'
import type { SiteProps } from '../queries.ts'
import { StepEditor } from './editor.tsx'
import { Gaps, PasswordHosts, Steps } from './steps.tsx'

/** What workbench has learned of a site's login. */
export function LoginSection(props: SiteProps) {
  const { integration, site } = props
  const hasBrowser = useBrowserStatus().data?.available
  if (!site.isLearned && integration.accounts.length === 0) return null
  const description = site.isLearned
    ? 'What workbench learned by watching a login.'
    : 'No login has been watched yet, so workbench cannot log in by itself.'
  return (
    <Section title="Login" description={description}>
      <Gaps site={site} />
      <div className="card grid grid-cols-1 gap-x-8 gap-y-4 p-4 lg:grid-cols-2">
        <div className="grid grid-cols-1 content-start gap-2">
          <h3 className="font-medium">How it logs in</h3>
          {site.recipe ? (
            <>
              <Steps site={site} />
              <PasswordHosts site={site} />
            </>
          ) : (
            <p className="text-muted">There are no steps, so you log in by hand each time.</p>
          )}
        </div>
        <div className="grid grid-cols-1 content-start gap-2">
          <h3 className="font-medium">How it checks the session</h3>
          {site.session.length === 0 && (
            <p className="text-muted">It cannot tell yet whether a session works.</p>
          )}
          {site.session.map((sentence) => (
            <p key={sentence}>{visible(sentence)}</p>
          ))}
          <div>
            <p>The session is sent only to:</p>
            <Origins origins={site.origins} />
          </div>
        </div>
        {integration.canManage && hasBrowser && (
          <div className="lg:col-span-2">
            <Changes {...props} />
          </div>
        )}
      </div>
    </Section>
  )
}

function Changes({ integration, site }: SiteProps) {
  const { name, accounts } = integration
  const account = accounts.find(({ isDefault }) => isDefault)?.account ?? 'default'
  const record = site.isLearned ? 'Record the login again' : 'Record the login'
  return (
    <Actions>
      {site.isLearned && (
        <DialogButton
          label={site.recipe ? 'Edit the steps' : 'Write the steps'}
          title="Login steps"
          wide
        >
          {(close) => <StepEditor name={name} site={site} close={close} />}
        </DialogButton>
      )}
      <DialogButton
        label={record}
        title={`${record}?`}
        description={`You log in from the start, as the account “${account}”, and what workbench learns replaces what is here. If the login now uses other hosts, every other connection to this site ends.`}
      >
        {(close) => (
          <Actions>
            <Button onClick={close}>Cancel</Button>
            <Button
              variant="primary"
              onClick={() => {
                close()
                startLogin({ name, account, learn: true })
              }}
            >
              Open the login page
            </Button>
          </Actions>
        )}
      </DialogButton>
    </Actions>
  )
}
