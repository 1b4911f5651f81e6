import { NodeHtmlMarkdown, type TranslatorConfigFactory } from 'node-html-markdown'

export function readHtml(html: string): string {
  const converter = new NodeHtmlMarkdown({ ignore: ['head'], bulletMarker: '-' })
  const { translators } = converter
  const dataTable = translators.get('table') as TranslatorConfigFactory
  // Most tables in mail are page layout, and unreadable as a grid.
  translators.set('table', (context) => {
    const holdsData = context.node.querySelector('th') && !context.node.querySelector('table')
    return holdsData ? dataTable(context) : { surroundingNewlines: 2 }
  })
  translators.set('tr', { surroundingNewlines: 1 })
  translators.set('td,th', { postfix: ' ' })
  return converter.translate(html.replace(/<!doctype[^>]*>/i, ''))
}
