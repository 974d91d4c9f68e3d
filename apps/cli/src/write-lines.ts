import { printable, writeFileAtomic } from '@isogloss/formats';

/** Writes plain lines to a file, whole or not at all, or to standard output. A terminal gets no control characters. */
export function writeLines(lines: Iterable<string> | AsyncIterable<string>, output = '-'): Promise<void> {
  const isTerminal = output === '-' && process.stdout.isTTY;
  async function* terminated(): AsyncGenerator<string> {
    for await (const line of lines) yield `${isTerminal ? printable(line) : line}\n`;
  }
  return writeFileAtomic(output, terminated());
}
