import { fold } from './text.js';

const SPACED_LETTER =
  /[^\P{L}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]|\p{N}/u;

/** A stretch of a text, and which of the words it spells, if any. */
export interface Stretch {
  readonly text: string;
  readonly word?: number;
}

/** Cuts a text at each place where one of the words stands. Where two overlap, the earlier in the list wins. */
export function markWords(text: string, words: readonly string[], { inWords = false } = {}): Stretch[] {
  // A letter keeps its accents, so that no mark parts them.
  const letters = text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
  const pieces = letters.map((letter) =>
    letter.length === 1 && letter < '\x80' ? letter.toLowerCase() : fold(letter),
  );
  const folded = pieces.join('');
  const letterAt = pieces.flatMap((piece, letter) => new Array<number>(piece.length).fill(letter));
  const owners = new Array<number | undefined>(letters.length);
  const splitsWord = (at: number): boolean =>
    SPACED_LETTER.test(folded[at - 1] ?? '') && SPACED_LETTER.test(folded[at] ?? '');
  for (const [index, word] of words.map(fold).entries()) {
    if (word === '') continue;
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      const end = at + word.length;
      if (!inWords && (splitsWord(at) || splitsWord(end))) continue;
      for (let letter = letterAt[at]; letter <= letterAt[end - 1]; letter++) owners[letter] ??= index;
    }
  }
  const stretches: Stretch[] = [];
  for (let [from, to] = [0, 1]; to <= letters.length; to++) {
    if (to < letters.length && owners[to] === owners[from]) continue;
    stretches.push({ text: letters.slice(from, to).join(''), word: owners[from] });
    from = to;
  }
  return stretches;
}
