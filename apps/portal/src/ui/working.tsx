import { LoaderCircle } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Progress } from './progress.tsx'

/** Says that long work goes on. */
export function Working({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div role="status" className="grid grid-cols-1 gap-2 text-muted">
      <p className="flex items-center gap-2">
        <LoaderCircle className="motion-safe:animate-spin" />
        {text}
      </p>
      {children}
    </div>
  )
}

/** `Working`, which shows how far a file has come while one is on its way. */
export function useWorking() {
  const [upload, setUpload] = useState({ sent: 0, size: 0 })
  const isUploading = upload.sent < upload.size
  return {
    onProgress: (sent: number, size: number) => setUpload({ sent, size }),
    show: (text: string) => (
      <Working text={isUploading ? 'Sending the file.' : text}>
        {isUploading && <Progress label="Sent" value={upload.sent} max={upload.size} />}
      </Working>
    ),
  }
}
