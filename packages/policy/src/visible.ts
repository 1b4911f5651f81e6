// Controls, bidirectional marks, fillers, odd spaces and the blank Braille cell, but no plain space or line end.
const HIDDEN = /(?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu

const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Spells out what draws nothing or reorders its neighbours. JSON stays JSON, with the same value. */
export const visible = (text: string) =>
  text.replace(HIDDEN, (char) => char.split('').map(escapeUnit).join(''))
