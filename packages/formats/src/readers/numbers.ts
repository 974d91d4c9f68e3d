const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** "1,250" may be a thousand and more, or a little over one. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** A finite number as a program writes it, or nothing. */
export function parseDecimal(text: string): number | undefined {
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A number as a spreadsheet shows it: also with a decimal comma, a true minus sign or a per cent sign. */
export function parseNumber(cell: string): number | undefined {
  const text = cell.trim().replace('−', '-');
  if (AMBIGUOUS.test(text)) return undefined;
  const isShare = text.endsWith('%');
  const value = parseDecimal((isShare ? text.slice(0, -1).trimEnd() : text).replace(',', '.'));
  return value !== undefined && isShare ? value / 100 : value;
}
