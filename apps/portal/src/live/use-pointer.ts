import { VIEWPORT } from '@workbench/browser/live'
import { type ComponentProps, type PointerEvent, type RefObject, useEffect, useRef } from 'react'
import type { Send } from './keys.ts'

const BUTTONS = ['left', 'middle', 'right'] as const
const MOVE_EVERY_MS = 40
/** How far a finger may wander in a tap. */
const TAP_SLOP_PX = 8

interface Options {
  canvas: RefObject<HTMLCanvasElement | null>
  /** Off, the wheel and a swipe scroll the portal as they do anywhere else. */
  enabled: boolean
  send: Send
  onPress(): void
}

/** Where on the remote page an event is, whatever size its picture is shown at. */
function pointOf(canvas: Element, { clientX, clientY }: { clientX: number; clientY: number }) {
  const box = canvas.getBoundingClientRect()
  const scale = VIEWPORT.width / box.width
  return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale }
}

/** Pans a picture that is zoomed in, and gives what is left of the swipe in the page's pixels. */
function pan(canvas: HTMLElement, left: number, top: number) {
  const before = canvas.getBoundingClientRect()
  canvas.parentElement?.scrollBy(left, top)
  const after = canvas.getBoundingClientRect()
  const scale = VIEWPORT.width / after.width
  return {
    deltaX: before.left === after.left ? left * scale : 0,
    deltaY: before.top === after.top ? top * scale : 0,
  }
}

/** The canvas's handlers. A tap reaches them as the mouse events that the browser makes of it. */
export function usePointer({ canvas, enabled, send, onPress }: Options): ComponentProps<'canvas'> {
  const movedAt = useRef(0)
  const finger = useRef({ x: 0, y: 0, isSwiping: false })

  // React listens for the wheel passively, which could not keep the portal from scrolling too.
  useEffect(() => {
    const element = canvas.current
    if (!element || !enabled) return
    const onWheel = (event: WheelEvent) => {
      // With Control it is a pinch, which zooms the portal.
      if (event.ctrlKey) return
      event.preventDefault()
      send({
        type: 'wheel',
        ...pointOf(element, event),
        ...pan(element, event.deltaX, event.deltaY),
      })
    }
    element.addEventListener('wheel', onWheel, { passive: false })
    return () => element.removeEventListener('wheel', onWheel)
  }, [canvas, enabled, send])

  function swipe(event: PointerEvent<HTMLCanvasElement>) {
    const { currentTarget, clientX, clientY } = event
    const [left, top] = [finger.current.x - clientX, finger.current.y - clientY]
    if (!finger.current.isSwiping && Math.hypot(left, top) < TAP_SLOP_PX) return
    finger.current = { x: clientX, y: clientY, isSwiping: true }
    send({ type: 'wheel', ...pointOf(currentTarget, event), ...pan(currentTarget, left, top) })
  }

  const button =
    (action: 'down' | 'up'): ComponentProps<'canvas'>['onMouseDown'] =>
    (event) => {
      const name = BUTTONS[event.button]
      if (!name) return
      // The browser would otherwise move the focus away from the keyboard's field.
      event.preventDefault()
      if (action === 'down') onPress()
      const point = pointOf(event.currentTarget, event)
      send({ type: 'mouse', action, ...point, button: name, clickCount: Math.min(event.detail, 3) })
    }

  if (!enabled) return {}
  return {
    onMouseDown: button('down'),
    onMouseUp: button('up'),
    onContextMenu: (event) => event.preventDefault(),
    onPointerDown({ currentTarget, pointerId, isPrimary, clientX, clientY }) {
      // So that a drag which leaves the picture still ends.
      currentTarget.setPointerCapture(pointerId)
      if (isPrimary) finger.current = { x: clientX, y: clientY, isSwiping: false }
    },
    onPointerMove(event) {
      if (!event.isPrimary || event.timeStamp - movedAt.current < MOVE_EVERY_MS) return
      movedAt.current = event.timeStamp
      if (event.pointerType === 'touch') swipe(event)
      else send({ type: 'mouse', action: 'move', ...pointOf(event.currentTarget, event) })
    },
  }
}
