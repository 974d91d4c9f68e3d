import anyAscii from 'any-ascii';

/** A number as it is written, such as 1,250.5, 10:30 or 31.03.2025. */
export interface Numeral {
  /** Its runs of digits, without leading zeros. */
  readonly parts: readonly string[];
  /** The values that it may stand for. */
  readonly values: readonly number[];
  /** What it comes to in metric units, if it is in others. */
  readonly metric: readonly number[];
  /** The word after it. */
  readonly unit: string;
  /** If that is a word such as "million" or 万: whether its language counts in powers of 1,000, or in others. */
  readonly scale: 'thousands' | 'other' | undefined;
  /** Whether the other language is likely to have a word for it, as for the 10 of 10月. */
  readonly isOftenSpelt: boolean;
}

const OTHER_FORMS = /[^\P{Nd}0-9]|[’٫٬]/gu;
const NUMERAL = /\d{1,3}(?: \d{3}){1,9}(?!\d)(?:[.,]\d+)?|\d+(?:[.,:']\d+){0,9}/g;
/** The word after a number, or after the range that it opens. */
const UNIT = /^(?: ?(?:to|[-–]) ?\d[\d.,]*)?[ -]?(°? ?[\p{L}\p{M}]+)/u;
const THOUSANDS = /^((k|m|mn|bn)$|[mb]il+[ijy]|mil$|mille$|thous|mio|mrd|млн|млрд|милл|тыс)/i;
const OTHER_SCALE = /^([万萬亿億千百兆만억천조]|lakh|crore|लाख|करोड़|หมื่น|แสน|ล้าน)/i;
/** NFKC would make 103 of 10³. */
const EXPONENT = /(?<=\d)(?=[⁰¹²³⁴-⁹])/g;
const MONTH = /^[月월]/;
const LARGEST_SPELT = 12;
/** A table of figures has more, and pairing them would take long. */
const MOST_NUMERALS = 200;

const CONVERSIONS: readonly (readonly [unit: RegExp, convert: (value: number) => number[]])[] = [
  [/^(in|inch(es)?)$/i, (inches) => [2.54 * inches, 25.4 * inches]],
  [/^(ft|foot|feet)$/i, (feet) => [0.3048 * feet, 30.48 * feet]],
  [/^(yds?|yards?)$/i, (yards) => [0.9144 * yards]],
  [/^(miles?|mph)$/i, (miles) => [1.609 * miles]],
  [/^(lbs?|pounds?)$/i, (pounds) => [0.4536 * pounds]],
  [/^(° ?F|degrees)$/i, (degrees) => [(degrees - 32) / 1.8]],
];

export function numeralsOf(text: string): Numeral[] {
  if (!/\p{N}/u.test(text)) return [];
  const plain = text
    .replace(EXPONENT, '^')
    .normalize('NFKC')
    .replace(OTHER_FORMS, (character) => anyAscii(character));
  return [...plain.matchAll(NUMERAL)].slice(0, MOST_NUMERALS).map(({ 0: written, index }) => {
    const [before, after] = [
      plain.slice(Math.max(0, index - 5), index),
      plain.slice(index + written.length, index + written.length + 30),
    ];
    const unit = UNIT.exec(after)?.[1] ?? '';
    const parts = written.split(/\D/).map((part) => part.replace(/^0+(?=\d)/, ''));
    const values = valuesOf(written);
    const first = Number(parts[0]);
    // 7.30 pm is 19:30, 12.6. is 12 June, the 1990s are "les années 90", and 1950–53 ends in 1953.
    if (/^[1-3]?\d\.[01]?\d$/.test(written) && after.startsWith('.')) values.push(first);
    if (/^ ?p\.? ?m\b/i.test(after))
      values.push(first + 12, Number(`${first + 12}.${written.split(/\D/)[1] ?? 0}`));
    if (/^(19|20)\d0$/.test(written) && /^'?s\b/.test(after)) values.push(first % 100);
    if (written.length === 2 && /^\d{4}[-–/]$/.test(before))
      values.push(Number(before.slice(0, 2) + written));
    return {
      parts,
      values,
      metric: values.flatMap(CONVERSIONS.find(([pattern]) => pattern.test(unit))?.[1] ?? (() => [])),
      unit,
      // 5m is five million, and 5 m five metres.
      scale: after.startsWith(' ') && unit === 'm' ? undefined : scaleOf(unit),
      isOftenSpelt: MONTH.test(unit) || (parts.length === 1 && first <= LARGEST_SPELT),
    };
  });
}

function scaleOf(unit: string): Numeral['scale'] {
  if (THOUSANDS.test(unit)) return 'thousands';
  return OTHER_SCALE.test(unit) ? 'other' : undefined;
}

/** Any separator may be the decimal one if it comes last, and any may group thousands, or lakhs. */
function valuesOf(written: string): number[] {
  const whole = (digits: string): number[] =>
    /^\d+$|^[1-9]\d{0,2}([.,' ]\d{2,3})*[.,' ]\d{3}$/.test(digits) ? [Number(digits.replace(/\D/g, ''))] : [];
  const [, units, fraction] = /^(.*)[.,:](\d+)$/.exec(written) ?? [];
  const isDecimal = units !== undefined && fraction !== '000';
  return [
    ...whole(written),
    ...(isDecimal ? whole(units) : []).map((value) => Number(`${value}.${fraction}`)),
  ];
}
