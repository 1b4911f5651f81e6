import { Notice } from '../ui/notice.tsx'

/** `title` says what is missed for want of it. */
export function NoChromium({ title }: { title: string }) {
  return (
    <Notice tone="warn" title={title}>
      Install Chromium or Google Chrome where workbench runs: on Debian,{' '}
      <code className="inline-code">apt install chromium</code>. If it is in an unusual place, set{' '}
      <code className="inline-code">CHROMIUM_PATH</code> and restart workbench.
    </Notice>
  )
}
