/** `text` is the slice from `start` to `end` of what was split. */
export interface SentenceSpan {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly endsLine: boolean;
}

const LINES = /[^\n\v\f\r\u0085\u2028\u2029]+/g;

/** Marks that may end a sentence, with the quotes and brackets that close after them; or a space in Thai or Lao. */
const STOPS =
  /([\p{Sentence_Terminal}…;។]+)(?:["'’”“»«)\]」』）】]|\s»(?!\p{L}))*|(?<=[\u0e00-\u0eff])(?= [\u0e00-\u0eff])/gu;
const NEEDS_NO_SPACE = /[。｡！？]/;
const QUOTATION_GOES_ON = /^[」』）][\p{Script=Hiragana}、]/u;

/** Thai and Lao put a space between clauses too, so a short piece is taken for a clause. */
const SHORTEST_UNMARKED = 40;
/** How far around a stop the rules look. */
const CONTEXT = 24;

const ABBREVIATIONS = new Set(
  `mr mrs ms dr prof st jr sr sra srta mme mlle mm hr fr dott sig ing vs cf viz approx ca fig figs eq vol
   pp art sec ch chap ex env av bzw vgl ggf evtl inkl sog nr abs abb tel ej pág núm ud uds ул рис стр см`.split(
    /\s+/,
  ),
);
/** Languages in which "3." is "third". */
const DOTTED_ORDINALS = /^(de|da|n[obn]|fi|et|is|cs|sk|sl|hr|sr|pl|hu|lv|tr)\b/i;

/** Sentences as slices of the text, without the white space around them. None crosses a line break. */
export function splitSentences(text: string, language = ''): SentenceSpan[] {
  const sentences: SentenceSpan[] = [];
  for (const { 0: padded, index } of text.matchAll(LINES)) {
    const line = padded.trimEnd();
    let from = 0;
    for (const to of endsIn(line, language)) {
      const slice = line.slice(from, to).trimStart();
      const end = index + to;
      if (slice !== '')
        sentences.push({ text: slice, start: end - slice.length, end, endsLine: to === line.length });
      from = to;
    }
  }
  return sentences;
}

function* endsIn(line: string, language: string): Generator<number> {
  let from = 0;
  for (const { 0: stop, 1: marks = '', index } of line.matchAll(STOPS)) {
    const end = index + stop.length;
    const before = line.slice(Math.max(from, index - CONTEXT), index);
    // The number of a list's item belongs to the item.
    const isLabel = index - from < CONTEXT && !/\p{L}/u.test(before);
    if (end === line.length || isLabel) continue;
    if (
      stop === ''
        ? index - from < SHORTEST_UNMARKED
        : !endsSentence(before, marks, line.slice(end - 1, end + CONTEXT), language)
    )
      continue;
    yield end;
    from = end;
  }
  yield line.length;
}

/** `after` starts with the stop's last character. */
function endsSentence(before: string, marks: string, after: string, language: string): boolean {
  if (NEEDS_NO_SPACE.test(marks)) return !QUOTATION_GOES_ON.test(after);
  // Greek asks its questions with a semicolon.
  if (marks.endsWith(';') && !/\p{Script=Greek}$/u.test(before)) return false;
  if (!/^.\s/.test(after) || /^.\s+["'“‘(]?(?!\p{Script=Georgian})[\p{Ll},;:)]/u.test(after)) return false;
  if (marks !== '.') return true;
  const [word] = /[\p{L}\p{M}\p{N}.]*$/u.exec(before) ?? [''];
  if (/^\d\d?$/.test(word)) return !DOTTED_ORDINALS.test(language);
  if (/^no$/i.test(word)) return !/^.\s+\d/.test(after);
  return (
    !/^(\p{Cased}\p{M}*\.)*\p{Cased}\p{M}*$/u.test(word) && !ABBREVIATIONS.has(word.toLowerCase().normalize())
  );
}
