import assert from 'node:assert/strict'

/**
 * A model of how Docs applies edits, after its API reference. Each unit takes one index: a
 * character, or a marker of a table's structure. A newline holds its paragraph's style.
 */
export function createEditor() {
  const newline = () => ({ char: '\n', paragraphStyle: { namedStyleType: 'NORMAL_TEXT' } })
  const units = [{ marker: 'section' }, newline()]
  const lists = {}

  const endOfParagraph = (index) => units.findIndex((unit, at) => at >= index && unit.char === '\n')
  function unitsIn({ startIndex, endIndex }) {
    assert(startIndex > 0 && startIndex < endIndex && endIndex <= units.length, 'bad range')
    return units.slice(startIndex, endIndex)
  }
  function paragraphsIn(range) {
    unitsIn(range)
    const last = endOfParagraph(range.endIndex - 1)
    return units.slice(range.startIndex, last + 1).filter(({ char }) => char === '\n')
  }
  function masked(old, given, fields) {
    if (fields === '*') return given
    return { ...old, ...Object.fromEntries(fields.split(',').map((name) => [name, given[name]])) }
  }

  const edits = {
    insertText({ location: { index }, text }) {
      assert(text && units[index]?.char, `no paragraph to take text at ${index}`)
      const { paragraphStyle, bullet } = units[endOfParagraph(index)]
      const { textStyle } = units[index - 1]
      const added = text.split('').map((char) => ({ char, textStyle, paragraphStyle, bullet }))
      units.splice(index, 0, ...added)
    },
    insertTable({ location, rows, columns }) {
      edits.insertText({ location, text: '\n' })
      const repeat = (length, make) => Array.from({ length }, make).flat()
      const row = () => [
        { marker: 'row' },
        ...repeat(columns, () => [{ marker: 'cell' }, newline()]),
      ]
      units.splice(location.index + 1, 0, { marker: 'table' }, ...repeat(rows, row), {
        marker: 'end',
      })
    },
    updateTextStyle({ range, textStyle, fields }) {
      for (const unit of unitsIn(range)) unit.textStyle = masked(unit.textStyle, textStyle, fields)
    },
    updateParagraphStyle({ range, paragraphStyle, fields }) {
      for (const end of paragraphsIn(range)) {
        end.paragraphStyle = masked(end.paragraphStyle, paragraphStyle, fields)
      }
    },
    deleteParagraphBullets({ range }) {
      for (const end of paragraphsIn(range)) end.bullet = undefined
    },
    createParagraphBullets({ range, bulletPreset }) {
      const listId = `kix.${Object.keys(lists).length}`
      const level = bulletPreset.startsWith('NUMBERED')
        ? { glyphType: 'DECIMAL' }
        : { glyphSymbol: '●' }
      lists[listId] = { listProperties: { nestingLevels: [level, level, level] } }
      for (const end of paragraphsIn(range)) {
        let start = units.indexOf(end)
        while (units[start - 1].char && units[start - 1].char !== '\n') start--
        end.bullet = { listId, nestingLevel: 0 }
        for (; units[start].char === '\t'; end.bullet.nestingLevel++) units.splice(start, 1)
      }
    },
  }

  function body() {
    const top = []
    let content = top
    let elements = []
    for (const [index, { marker, char, textStyle, paragraphStyle, bullet }] of units.entries()) {
      const rows = top.at(-1)?.table?.tableRows
      if (marker === 'table') top.push({ table: { tableRows: [] } })
      if (marker === 'row') rows.push({ tableCells: [] })
      if (marker === 'cell') {
        content = []
        rows.at(-1).tableCells.push({ content })
      }
      if (marker === 'end') content = top
      if (char) elements.push({ textRun: { content: char, textStyle } })
      if (char !== '\n') continue
      const range = { startIndex: index + 1 - elements.length, endIndex: index + 1 }
      content.push({ ...range, paragraph: { elements, paragraphStyle, bullet } })
      elements = []
    }
    return { content: top }
  }

  return {
    get: () => ({
      documentId: 'd1',
      title: 'Plan',
      revisionId: 'r1',
      tabs: [
        { tabProperties: { tabId: 't.0', title: 'Tab 1' }, documentTab: { body: body(), lists } },
      ],
    }),
    batchUpdate({ json }) {
      for (const [name, request] of json.requests.flatMap(Object.entries)) edits[name](request)
      return { documentId: 'd1' }
    },
  }
}
