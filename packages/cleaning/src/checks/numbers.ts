import { defineCheck, type Sides } from '@isogloss/core';
import anyAscii from 'any-ascii';

/** A number as it is written, such as 1,250.5, 10:30 or 31.03.2025. */
interface Numeral {
  /** Its runs of digits, without leading zeros. */
  readonly parts: readonly string[];
  /** The values that it may stand for. */
  readonly values: readonly number[];
  /** Whether a word such as "million" or 万 follows, which another language may group differently. */
  readonly isScaled: boolean;
  /** Whether the other language is likely to have a word for it, as for the 10 of 10月. */
  readonly isOftenSpelt: boolean;
}

const OTHER_FORMS = /[^\P{Nd}0-9]|[\u00a0\u2009\u202f’٫٬]/gu;
const NUMERAL = /\d+(?:[.,:']\d+| \d{3}(?!\d))*/g;
const SCALE =
  /^ ?([万萬亿億千百兆만억천조]|(k|m|mn|bn)\b|[mb]il|thous|lakh|crore|mio|mrd|млн|млрд|мил|тыс|लाख|करोड़|หมื่น|แสน|ล้าน)/i;
const MONTH = /^ ?[月월]/;
const AFTERNOON = /^ ?p\.? ?m\b/i;
const LARGEST_SPELT = 12;
/** A table of figures has more, and the pairing of its numbers would take long. */
const MOST_NUMERALS = 200;

function numeralsOf(text: string): Numeral[] {
  // NFKC would turn the ³ of m³ into a digit, but the other side may well have m3.
  const plain = text.normalize('NFKC').replace(OTHER_FORMS, (character) => anyAscii(character));
  return Array.from(plain.matchAll(NUMERAL), ({ 0: written, index }) => {
    const after = plain.slice(index + written.length, index + written.length + 8);
    const values = valuesOf(written);
    const parts = written.split(/\D/).map((part) => part.replace(/^0+(?=\d)/, ''));
    const [hour] = parts.map(Number);
    // 7.30 pm is 19:30, and the 1990s are "les années 90".
    if (AFTERNOON.test(after)) values.push(hour + 12, Number(`${hour + 12}.${parts[1] ?? 0}`));
    if (/^(19|20)\d0$/.test(written) && /^'?s\b/.test(after)) values.push(hour % 100);
    const isOftenSpelt = MONTH.test(after) || (parts.length === 1 && hour <= LARGEST_SPELT);
    return { parts, values, isScaled: SCALE.test(after), isOftenSpelt };
  }).slice(0, MOST_NUMERALS);
}

/** Any separator may be the decimal one if it comes last, and any may group thousands, or lakhs. */
function valuesOf(written: string): number[] {
  const whole = (digits: string): number[] =>
    /^\d+$|^\d{1,3}([.,' ]\d{2,3})*[.,' ]\d{3}$/.test(digits) ? [Number(digits.replace(/\D/g, ''))] : [];
  const [, before, fraction] = /^(.*)[.,:](\d+)$/.exec(written) ?? [];
  return [
    ...whole(written),
    ...(before === undefined ? [] : whole(before)).map((units) => Number(`${units}.${fraction}`)),
  ];
}

function areEqual(a: Numeral, b: Numeral): boolean {
  const digits = (value: number): string => value.toExponential().split('e')[0];
  const isLong = a.parts.join('').length > 15;
  if (isLong) return a.parts.join('') === b.parts.join('');
  return a.values.some((x) =>
    b.values.some((y) => {
      const mayDifferInScale = a.isScaled || b.isScaled || Math.max(x, y) >= 1000 * Math.min(x, y);
      return x === y || (mayDifferInScale && digits(x) === digits(y));
    }),
  );
}

/** What is left of each list when equal items are taken from both. */
export function unmatched<T>(
  { source, target }: Sides<readonly T[]>,
  same: (a: T, b: T) => boolean,
): Sides<T[]> {
  const left = [...target];
  const lone = source.filter((item) => {
    const at = left.findIndex((other) => same(item, other));
    return at < 0 || left.splice(at, 1).length === 0;
  });
  return { source: lone, target: left };
}

/** A date, a time or a telephone number may be cut in other places, or come in another order. */
function inParts(numerals: readonly Numeral[]): Numeral[] {
  return numerals.flatMap((numeral) =>
    numeral.parts.length === 1
      ? [numeral]
      : numeral.parts
          .map((part, at) => ({
            ...numeral,
            parts: [part],
            values:
              at === 0
                ? [Number(part), ...numeral.values.slice(-2).filter(Number.isInteger)]
                : [Number(part)],
          }))
          .filter(({ parts }) => parts[0] !== '0' || numeral.parts.length > 0),
  );
}

export const numbers = defineCheck({
  name: 'numbers',
  description: 'The same numbers on both sides, whatever their separators or digits',
  reason: 'numbers differ',
  suspect(pair) {
    const whole = unmatched({ source: numeralsOf(pair.source), target: numeralsOf(pair.target) }, areEqual);
    const left = unmatched({ source: inParts(whole.source), target: inParts(whole.target) }, areEqual);
    const [source, target] = [left.source, left.target];
    if (source.length === 0 || target.length === 0) {
      const lone = [...source, ...target].filter(({ isOftenSpelt }) => !isOftenSpelt);
      return 1 - 0.75 ** lone.length * 0.95 ** (source.length + target.length - lone.length);
    }
    return source.some((a) => target.some((b) => isSlip(a.parts[0], b.parts[0]))) ? 0.95 : 0.7;
  },
});

/** One digit for another, or two that changed places. */
function isSlip(a: string, b: string): boolean {
  const differing = [...a].filter((digit, at) => digit !== b[at]).length;
  return a.length === b.length && (differing === 1 || [...a].sort().join() === [...b].sort().join());
}
