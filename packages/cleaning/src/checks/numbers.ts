import { bothSides, defineCheck, otherSide, type Sides } from '@isogloss/core';
import { type Numeral, numeralsOf } from './numerals.js';

/** Measures that were converted are rounded too. */
const CONVERSION_TOLERANCE = 0.1;

function areEqual(a: Numeral, b: Numeral): boolean {
  const written = [a, b].map(({ parts }) => parts.join(' '));
  // A double holds 15 digits.
  if (written[0].length > 15) return written[0].replaceAll(' ', '') === written[1].replaceAll(' ', '');
  if (a.parts.length > 2 && written[0] === written[1]) return true;
  const digits = (value: number): string => value.toExponential().split('e')[0];
  return a.values.some((x) =>
    b.values.some((y) => {
      if (x === y) return true;
      if (digits(x) !== digits(y)) return false;
      const powers = Math.round(Math.abs(Math.log10(x / y)));
      if (a.scale === 'thousands' && b.scale === 'thousands') return powers % 3 === 0;
      // A word for "thousand" that is not known may stand beside the smaller one.
      return (a.scale ?? b.scale) !== undefined || (a.unit !== b.unit && powers >= 3);
    }),
  );
}

function isConversion(a: Numeral, b: Numeral): boolean {
  const fits = (from: Numeral, to: Numeral): boolean =>
    from.metric.some((x) => to.values.some((y) => Math.abs(x - y) <= CONVERSION_TOLERANCE * Math.abs(x)));
  return fits(a, b) || fits(b, a);
}

/** What is left of each side when those that are the same are taken from both. */
function unmatched(
  { source, target }: Sides<readonly Numeral[]>,
  areSame: (a: Numeral, b: Numeral) => boolean,
): Sides<Numeral[]> {
  const left = [...target];
  const lone = source.filter((numeral) => {
    const at = left.findIndex((other) => areSame(numeral, other));
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
  return { source: lone, target: left };
}

/**
 * A date, a time or a telephone number may be cut in other places, or come in another order. What may be an amount is
 * cut only if the other side has it in pieces, so 2.5 is never 5.2, nor 5.
 */
function inParts(numerals: Sides<readonly Numeral[]>): Sides<Numeral[]> {
  const isInPieces = (side: readonly Numeral[]): boolean =>
    side.filter(({ parts }) => parts.length === 1).length > 1 ||
    side.some(({ values }) => values.length === 0);
  return bothSides((side) =>
    numerals[side].flatMap((numeral) => {
      const isRound = numeral.values.some((value) => value > 0 && value % 1000 === 0);
      const staysWhole = numeral.values.length > 0 && !isInPieces(numerals[otherSide(side)]);
      if (isRound || staysWhole || numeral.parts.length === 1) return [numeral];
      return numeral.parts.map((part, at) => ({
        ...numeral,
        parts: [part],
        values: [Number(part), ...(at === 0 ? numeral.values.filter(Number.isInteger) : [])],
        isOftenSpelt: part === '0',
      }));
    }),
  );
}

/** One digit for another, or two that changed places. */
function isSlip(a: string, b: string): boolean {
  const differing = [...a].filter((digit, at) => digit !== b[at]).length;
  return a.length === b.length && (differing === 1 || [...a].sort().join() === [...b].sort().join());
}

export const numbers = defineCheck({
  name: 'numbers',
  description: 'The same numbers on both sides, whatever their separators or digits',
  reason: 'numbers differ',
  suspect(pair) {
    const whole = unmatched(
      unmatched(
        bothSides((side) => numeralsOf(pair[side])),
        areEqual,
      ),
      isConversion,
    );
    const { source, target } = unmatched(inParts(whole), areEqual);
    if (source.length > 0 && target.length > 0)
      return source.some((a) => target.some((b) => isSlip(a.parts.join(''), b.parts.join('')))) ? 0.95 : 0.7;
    // A number that one side lacks may be there in words.
    return (
      1 - [...source, ...target].reduce((sound, { isOftenSpelt }) => sound * (isOftenSpelt ? 0.95 : 0.75), 1)
    );
  },
});
