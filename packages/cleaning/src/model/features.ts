import { bothSides, otherSide, SIDES, type Side, type Sides } from '@isogloss/core';
import type { Token } from './tokens.js';
import type { Span, WordEvidence } from './word-evidence.js';

/** ln(target's length / source's) has this centre, and a spread of `scale`·√(0.02 + 2.5/length). */
export type Lengths = { readonly centre: number; readonly scale: number };

const PUNCTUATION = new Set(['stop', 'closer', 'mark']);
const DEGREES_OF_FREEDOM = 6;

export function lengthOf(tokens: readonly Token[]): number {
  return tokens.reduce((sum, { length }) => sum + length, 1);
}

/** How many spreads longer the target is than its source makes likely. */
export function lengthGap({ source, target }: Sides<number>, { centre, scale }: Lengths): number {
  const inWordier = (source * Math.exp(Math.max(centre, 0)) + target * Math.exp(Math.max(-centre, 0))) / 2;
  return (Math.log(target / source) - centre) / (scale * Math.sqrt(0.02 + 2.5 / inWordier));
}

/** −ln of Student's t density, less its least value. */
function misfit(gap: number): number {
  return ((DEGREES_OF_FREEDOM + 1) / 2) * Math.log1p(gap ** 2 / DEGREES_OF_FREEDOM);
}

function sumOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** Keeps a long pair from being judged on another scale than a short one. */
function damped(value: number): number {
  return Math.sign(value) * (Math.sqrt(1 + Math.abs(value)) - 1);
}

/** Where each sentence but the first starts. A dot after a short name or before a small letter is no stop. */
function sentenceStarts(tokens: readonly Token[]): number[] {
  const starts: number[] = [];
  for (let at = 2; at < tokens.length - 2; at++) {
    if (tokens[at].kind !== 'stop') continue;
    const before = tokens[at - 1];
    let next = at + 1;
    while (next < tokens.length && PUNCTUATION.has(tokens[next].kind)) next++;
    if (next === tokens.length) break;
    const { kind } = tokens[next];
    const goesOn = kind === 'number' ? before.kind === 'number' : kind === 'word';
    if (!goesOn && !(before.kind === 'name' && before.length <= 2)) starts.push(next);
    at = next;
  }
  return starts;
}

function endsWithStop(tokens: readonly Token[]): boolean {
  return tokens.findLast(({ kind }) => kind !== 'closer')?.kind === 'stop';
}

/** The most that an opening or closing stretch falls short of the evidence of the text as a whole. */
function weakestEdge(evidence: readonly number[]): number {
  const expected = Math.max(sumOf(evidence), 0) / (evidence.length || 1);
  let [shortfall, most] = [0, 0];
  for (const value of evidence) {
    shortfall += expected - value;
    most = Math.max(most, Math.abs(shortfall));
  }
  return most / Math.sqrt(evidence.length || 1);
}

/** What tells a translation from its faults. The first four have a meaning before anything is learnt. */
export function featuresOf(
  pair: Sides<readonly Token[]>,
  evidenceOf: WordEvidence,
  lengths: Lengths,
  opinion: number,
): number[] {
  const whole = bothSides((side): Span => [0, pair[side].length]);
  const gapOf = (spans: Sides<Span>): number =>
    lengthGap(
      bothSides((side) => lengthOf(pair[side].slice(...spans[side]))),
      lengths,
    );
  const totalOf = ({ source, target }: Sides<number[]>): number => sumOf(source) + sumOf(target);
  const [inOrder, anyOrder] = [evidenceOf(whole, true), evidenceOf(whole, false)];
  const [words, gap] = [totalOf(inOrder), gapOf(whole)];
  const starts = bothSides((side) => sentenceStarts(pair[side]));
  const isClosed = bothSides((side) => endsWithStop(pair[side]));
  const count = pair.source.length + pair.target.length + 4;

  function ofSide(side: Side): number[] {
    const other = otherSide(side);
    const size = pair[side].length;
    /** How much better the other side fits a part of this one, by its words and by its length. */
    const gainOf = (span: Span): [words: number, length: number] => {
      const spans = { ...whole, [side]: span };
      return [totalOf(evidenceOf(spans, true)) - words, misfit(gap) - misfit(gapOf(spans))];
    };
    const best = (spans: Span[]): number[] =>
      spans.map(gainOf).sort((a, b) => 0.4 * (b[0] - a[0]) + b[1] - a[1])[0] ?? [0, 0];
    const excess = side === 'target' ? gap : -gap;
    const ratio = Math.log(lengthOf(pair.target) / lengthOf(pair.source)) - lengths.centre;
    const fitting = Math.min(size, Math.max(1, Math.round(size * Math.exp(-Math.abs(ratio)))));
    const cuts = [...new Set([starts[side][0], starts[side].at(-1)])].filter((cut) => cut !== undefined);
    const [bySentence, lengthBySentence] = best(
      cuts.flatMap((cut): Span[] => [
        [0, cut],
        [cut, size],
      ]),
    );
    const [byLength] = best(
      excess > 0
        ? [
            [0, fitting],
            [size - fitting, size],
          ]
        : [],
    );
    const isLone = (kind: Token['kind']) => (token: Token, at: number) =>
      token.kind === kind && at > 0 && anyOrder[side][at] <= 0;
    return [
      Math.min(Math.max(excess, 0), 8),
      sumOf(anyOrder[side]) / (size + 2),
      weakestEdge(anyOrder[side]),
      damped(Math.max(bySentence, 0)),
      damped(Math.min(bySentence, 0)),
      damped(lengthBySentence),
      damped(byLength),
      Math.min(Math.max(starts[side].length - starts[other].length, 0), 1),
      Number(isClosed[side] && !isClosed[other]),
      Number(!isClosed[side] && !PUNCTUATION.has(pair[side].at(-1)?.kind ?? '') && isClosed[other]) *
        Math.min(Math.max(-excess, 0), 2),
      damped(pair[side].filter(isLone('name')).length),
      damped(pair[side].filter(isLone('number')).length),
    ];
  }
  return [
    1,
    damped(words),
    misfit(gap),
    damped(opinion),
    damped(totalOf(anyOrder)),
    words / count,
    Math.log(count / 40),
    ...SIDES.flatMap(ofSide),
  ];
}
