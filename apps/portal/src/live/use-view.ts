import type { Controller, LiveEvent, PageDialog, Picker } from '@workbench/browser/live'
import { type RefObject, useCallback, useEffect, useRef, useState } from 'react'
import { connect } from './connection.ts'
import type { Send } from './keys.ts'

export type Phase = 'connecting' | 'live' | 'reconnecting' | 'ended'
export type ShownPage = Extract<LiveEvent, { type: 'page' }>
export type TabsState = Omit<Extract<LiveEvent, { type: 'tabs' }>, 'type'>

export interface Expiry {
  /** By this browser's clock. */
  at: number
  canExtend: boolean
}

/** Draws one view's frames on `canvas`, and keeps what the server says about it. */
export function useView(viewId: string, canvas: RefObject<HTMLCanvasElement | null>) {
  const [phase, setPhase] = useState<Phase>('connecting')
  const [endReason, setEndReason] = useState('')
  const [page, setPage] = useState<ShownPage>()
  const [control, setControl] = useState<Controller>()
  const [notice, setNotice] = useState<string>()
  const [dialog, setDialog] = useState<PageDialog>()
  const [tabs, setTabs] = useState<TabsState>()
  const [picker, setPicker] = useState<Picker>()
  const [expiry, setExpiry] = useState<Expiry>()
  const sender = useRef<Send>(undefined)

  useEffect(() => {
    const stop = new AbortController()
    // Decoding takes time, and a frame must not be drawn over a newer one.
    let drawn = Promise.resolve()

    async function draw(jpeg: Blob) {
      const picture = await createImageBitmap(jpeg)
      const target = canvas.current
      target?.getContext('2d')?.drawImage(picture, 0, 0, target.width, target.height)
      picture.close()
    }

    sender.current = connect(
      viewId,
      {
        onEvent(event) {
          if (event.type === 'page') setPage(event)
          else if (event.type === 'control') setControl(event.by)
          else if (event.type === 'dialog') setDialog(event.dialog)
          else if (event.type === 'tabs') setTabs(event)
          else if (event.type === 'picker') setPicker(event.picker)
          else if (event.type === 'notice') setNotice(event.message)
          else setExpiry({ at: Date.now() + event.leftMs, canExtend: event.canExtend })
        },
        onFrame(jpeg) {
          const drawThis = () => draw(jpeg)
          drawn = drawn.then(drawThis, drawThis)
          setPhase('live')
        },
        onLost() {
          setPhase('reconnecting')
          // The server closes a picker when its viewer goes.
          setPicker(undefined)
        },
        onEnded(reason) {
          setEndReason(reason)
          setPhase('ended')
        },
      },
      stop.signal,
    )
    return () => stop.abort()
  }, [viewId, canvas])

  const send = useCallback<Send>((input) => sender.current?.(input), [])
  return { phase, endReason, page, tabs, control, dialog, picker, expiry, notice, setNotice, send }
}
