import type { Line } from './lines.js';

const WORD = /[\p{L}\p{M}]+/gu;
const COMPOUND = /[\p{L}\p{M}]{1,40}(?=([-‐] ?[\p{L}\p{M}]{1,40}))/gu;
const CUT = /([\p{L}\p{M}]{0,40})([-‐\u00ad])$/u;
const REST = /^[\p{L}\p{M}]*/u;
const CUT_SHARE = 0.04;

/** What stands between two lines, in place of the hyphen that ends the first. Nothing, if it has none. */
export type HyphenMender = (before: string, after: string) => string | undefined;

/** Learns from a document which of its words are written with a hyphen, and whether it cuts words at all. */
export function createHyphenMender(lines: readonly Line[]): HyphenMender {
  const counts = new Map<string, number>();
  const count = (key: string): void => void counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const { text } of lines) {
    const lower = text.toLowerCase();
    for (const [word] of lower.matchAll(WORD)) count(word);
    // "Ein- und Ausgabe" teaches that "und" may follow a hyphen and a space.
    for (const [start, rest] of lower.matchAll(COMPOUND))
      count(rest[1] === ' ' ? rest.slice(1) : `${start}-${rest.slice(1)}`);
  }
  const countOf = (key: string): number => counts.get(key.toLowerCase()) ?? 0;
  const partsOf = (before: string, after: string): string[] | undefined => {
    const cut = CUT.exec(before.slice(-41));
    return cut ? [cut[1], cut[2], REST.exec(after)?.[0] ?? ''] : undefined;
  };
  /** Above 0 if the word is more often written solid, and below if more often with the hyphen. */
  const solidity = ([start, , rest]: string[]): number => countOf(start + rest) - countOf(`${start}-${rest}`);

  // Each cut word that is seen whole elsewhere is a vote. Without votes, frequent hyphens at the margin are a program's.
  let [votes, cuts] = [0, 0];
  for (let index = 1; index < lines.length; index++) {
    const parts = partsOf(lines[index - 1].text, lines[index].text);
    if (parts?.[0] && parts[2]) [votes, cuts] = [votes + Math.sign(solidity(parts)), cuts + 1];
  }
  const cutsWords = votes === 0 ? cuts > CUT_SHARE * lines.length : votes > 0;

  return (before, after) => {
    const parts = partsOf(before, after);
    if (parts === undefined || /\s.$/.test(before.slice(-2))) return undefined;
    const [start, hyphen, rest] = parts;
    if (hyphen === '\u00ad') return '';
    if (start === '' || rest === '') return hyphen;
    if (solidity(parts) !== 0) return solidity(parts) > 0 ? '' : hyphen;
    if (countOf(` ${rest}`) > 0) return `${hyphen} `;
    if (/^\p{Lu}/u.test(rest) && !/\p{Lu}$/u.test(start)) return hyphen;
    return cutsWords ? '' : hyphen;
  };
}
