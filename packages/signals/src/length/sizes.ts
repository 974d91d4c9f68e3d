export const MEASURES = ['characters', 'lines', 'sentences'] as const;
export type Measure = (typeof MEASURES)[number];

const LINE = /\S[^\n\r]*/g;
/** A full stop needs a space after it, lest "3.5" end a sentence. Other scripts' marks need none. */
const SENTENCE_END = /[.!?](?=\s|$)|[。！？।؟]/g;

const COUNTERS: Record<Measure, (text: string) => number> = {
  characters: (text) =>
    text
      .normalize()
      .match(LINE)
      ?.reduce((sum, line) => sum + line.trimEnd().length, 0) ?? 0,
  lines: (text) => text.match(LINE)?.length ?? 0,
  sentences: (text) => text.match(SENTENCE_END)?.length ?? 0,
};

/** The logarithm of a count. Blank lines, indentation, line endings and the Unicode form make no difference. */
export function logSize(text: string, measure: Measure): number {
  return Math.log(Math.max(1, COUNTERS[measure](text)));
}
