/** The head of a WARC record or of an HTTP message, which have one syntax. */
export interface Header {
  /** Such as `WARC/1.1` or `HTTP/1.1 200 OK`. */
  readonly firstLine: string;
  /** By their names in lower case. The values of a repeated field are joined by commas. */
  readonly fields: ReadonlyMap<string, string>;
  /** In bytes, with the empty line that ends it. */
  readonly length: number;
}

export const MOST_HEADER_BYTES = 1 << 16;

/** Nothing, if no empty line ends it. Some servers end their lines with LF alone. */
export function parseHeader(bytes: Buffer): Header | undefined {
  const usualEnd = bytes.indexOf('\r\n\r\n');
  const end = /\r?\n\r?\n/.exec(bytes.toString('latin1', 0, usualEnd < 0 ? undefined : usualEnd + 4));
  if (end === null) return undefined;
  const [firstLine, ...lines] = bytes.toString('utf8', 0, end.index).split(/\r?\n(?![ \t])/);
  const fields = new Map<string, string>();
  for (const line of lines) {
    const colon = line.indexOf(':');
    const [name, value] = [line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim()];
    if (colon > 0) fields.set(name, fields.has(name) ? `${fields.get(name)}, ${value}` : value);
  }
  return { firstLine, fields, length: end.index + end[0].length };
}
