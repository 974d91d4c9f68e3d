/** Reads one file format. */
export interface Reader {
  readonly extensions: readonly string[];
}
