import { TriangleAlert } from 'lucide-react'
import { Component, type ReactNode } from 'react'
import { Button } from '../ui/button.tsx'
import { Emblem, Prompt } from '../ui/prompt.tsx'
import { AloneLayout } from './alone-layout.tsx'

/** Without it, an error while drawing leaves a blank page. */
export class CrashGuard extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError = (error: Error) => ({ error })

  override render() {
    if (!this.state.error) return this.props.children
    return (
      <AloneLayout>
        <Prompt
          lead={<Emblem icon={TriangleAlert} tone="bad" />}
          title="This page stopped working"
          description={`Reload it. If that does not help, report this: ${this.state.error.message}`}
        >
          <Button onClick={() => location.reload()}>Reload</Button>
        </Prompt>
      </AloneLayout>
    )
  }
}
