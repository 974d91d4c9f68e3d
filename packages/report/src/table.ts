export interface TableCell {
  readonly value: number;
  /** Shown after a ±. */
  readonly deviation?: number;
  /** Shown in brackets. */
  readonly interval?: { readonly low: number; readonly high: number };
  /** Shown raised, as `significanceMark` gives it. */
  readonly mark?: string;
  readonly bold?: boolean;
}

export interface ResultTable {
  readonly title: string;
  /** The first stands over the rows' labels. */
  readonly headers: readonly string[];
  /** A cell that is undefined shows as a dash. */
  readonly rows: readonly { readonly label: string; readonly cells: readonly (TableCell | undefined)[] }[];
  /** Decimal places: 3 unless given. */
  readonly digits?: number;
  readonly note?: string;
  readonly signature?: string;
}

/** `*` at the 0.01 level, `+` at the 0.05 level, otherwise nothing. */
export function significanceMark(p: number): string {
  if (p < 0.01) return '*';
  return p < 0.05 ? '+' : '';
}

/** How one markup language writes the parts of a cell. */
export interface Markup {
  escape(text: string): string;
  bold(markup: string): string;
  mark(mark: string): string;
}

/** The body of a table as markup: each row's label, then its cells. */
export function markUpRows({ rows, digits = 3 }: ResultTable, markup: Markup): string[][] {
  const fixed = (value: number): string => value.toFixed(digits);
  const markUpCell = (cell: TableCell | undefined): string => {
    if (cell === undefined) return '–';
    const { value, deviation, interval, mark, bold } = cell;
    return [
      bold ? markup.bold(fixed(value)) : fixed(value),
      mark ? markup.mark(mark) : '',
      deviation === undefined ? '' : markup.escape(` ± ${fixed(deviation)}`),
      interval === undefined ? '' : markup.escape(` (${fixed(interval.low)}–${fixed(interval.high)})`),
    ].join('');
  };
  return rows.map(({ label, cells }) => [markup.escape(label), ...cells.map(markUpCell)]);
}
