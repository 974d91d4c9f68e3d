// A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first. A cell that already
// has apostrophes before such a start gets one more, so that reading can always take one away.

/** CSV is for spreadsheets, which read anything after `=`, `+`, `-` or `@` as a formula, bar a number. */
export const CSV_FORMULA = /^'*(?![-+]\d+(\.\d+)?$)[-=+@]/;

/** TSV is mostly for programs, so the dash of a list item or of an option is left as it is. */
export const TSV_FORMULA = /^'*(=|[-+@][^\s(|]*[(|])/;

export function guarded(cell: string, formula: RegExp): string {
  return formula.test(cell) ? `'${cell}` : cell;
}

export function unguarded(cell: string, formula: RegExp): string {
  return cell.startsWith("'") && formula.test(cell) ? cell.slice(1) : cell;
}
