/** Writes results in one file format. */
export interface Writer {
  readonly extensions: readonly string[];
}
