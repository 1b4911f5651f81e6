import mark from './mark.svg'

export function Brand() {
  return (
    <span className="flex items-center gap-2 whitespace-nowrap font-semibold text-[0.9375rem] tracking-tight">
      <img src={mark} alt="" className="size-6" />
      workbench
    </span>
  )
}
