import { useMutation } from '@tanstack/react-query'
import { Download, History, SearchX } from 'lucide-react'
import { Button } from '../../ui/button.tsx'
import { Empty } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { Page } from '../../ui/page.tsx'
import { Entries } from './entries.tsx'
import { FilterBar } from './filter-bar.tsx'
import { type Filters, useFilters } from './filters.ts'
import { downloadCsv, useEntries } from './queries.ts'

export function ActivityPage() {
  const filters = useFilters()
  const page = useEntries(filters)
  const download = useMutation({ mutationFn: () => downloadCsv(filters) })
  const exportButton = (
    <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
      Export CSV
    </Button>
  )

  return (
    <Page
      title="Activity"
      description="Calls and changes, without their arguments or results."
      action={exportButton}
    >
      <div className="grid grid-cols-1 gap-4">
        <ErrorNotice error={download.error} />
        <FilterBar filters={filters} />
        <Loaded query={page}>
          {({ entries, next }) => (
            <div aria-busy={page.isPlaceholderData} className="grid grid-cols-1 gap-4">
              {entries.length > 0 ? (
                <Entries entries={entries} withUser={filters.everyone} />
              ) : (
                <Nothing isNarrowed={filters.isNarrowed || Boolean(filters.before)} />
              )}
              <Paging filters={filters} next={next} />
            </div>
          )}
        </Loaded>
      </div>
    </Page>
  )
}

const Nothing = ({ isNarrowed }: { isNarrowed: boolean }) =>
  isNarrowed ? (
    <Empty icon={SearchX} title="Nothing matches">
      Try fewer filters, or a longer stretch of time.
    </Empty>
  ) : (
    <Empty icon={History} title="No activity yet">
      Each call from an agent shows up here, and so does each change to a connection or a key.
    </Empty>
  )

function Paging({ filters, next }: { filters: Filters; next?: string }) {
  if (!filters.before && !next) return null
  function show(before?: string) {
    filters.showPage(before)
    scrollTo({ top: 0 })
  }
  return (
    <nav aria-label="Pages" className="flex justify-between">
      <Button disabled={!filters.before} onClick={() => show()}>
        Newest
      </Button>
      <Button disabled={!next} onClick={() => show(next)}>
        Older
      </Button>
    </nav>
  )
}
