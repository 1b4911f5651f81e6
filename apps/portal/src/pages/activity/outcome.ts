/** `NOT_ALLOWED` reads "Not allowed". */
export function outcomeWords(outcome: string): string {
  if (outcome === 'ok') return 'OK'
  return outcome.charAt(0) + outcome.slice(1).toLowerCase().replaceAll('_', ' ')
}
