import { bothSides, type PhraseTable, type Tokens } from '@isogloss/core';
import { linksOf } from './links.js';
import { wordsOf } from './sentences.js';

/** Moses reads these characters as syntax: factors, non-terminals and XML. */
const ESCAPES = new Map([
  ['&', '&amp;'],
  ['|', '&#124;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ["'", '&apos;'],
  ['"', '&quot;'],
  ['[', '&#91;'],
  [']', '&#93;'],
]);

/**
 * The table in Moses's layout, a line at a time and without line ends:
 * `f ||| e ||| p(f|e) lex(f|e) p(e|f) lex(e|f) ||| links ||| c(e) c(f) c(f,e)`.
 */
export function* mosesLines(table: PhraseTable): Generator<string> {
  const phrases = bothSides((side) => spell(table[side]));
  const totals = bothSides((side) => {
    const sums = new Map<string, number>();
    for (const [entry, phrase] of phrases[side].entries())
      sums.set(phrase, (sums.get(phrase) ?? 0) + table.counts[entry]);
    return sums;
  });
  const columns = [
    table.sourceGivenTarget,
    table.lexicalSourceGivenTarget,
    table.targetGivenSource,
    table.lexicalTargetGivenSource,
  ];
  for (const [entry, count] of table.counts.entries()) {
    const [source, target] = [phrases.source[entry], phrases.target[entry]];
    const scores = columns.map((column) => Number(column[entry].toPrecision(6)));
    const links = linksOf(table.links, entry).map((link) => link.join('-'));
    const counts = [totals.target.get(target), totals.source.get(source), count];
    yield [source, target, scores.join(' '), links.join(' '), counts.join(' ')].join(' ||| ');
  }
}

function spell(phrases: Tokens): string[] {
  const terms = phrases.terms.map((term) =>
    Array.from(term, (letter) => ESCAPES.get(letter) ?? letter).join(''),
  );
  return Array.from(phrases.offsets.subarray(1), (_, entry) =>
    Array.from(wordsOf(phrases, entry), (id) => terms[id]).join(' '),
  );
}
