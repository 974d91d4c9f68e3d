const OPTIONAL = [
  '\u00ad\u200c-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufe00-\ufe0f', // Invisible, also inside words
  '\u0307', // The dot that lower-casing İ leaves behind
  '\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7', // Hebrew points
  '\u0640\u064b-\u065f\u0670', // Arabic vowel marks and the stretching stroke
];

// Arabic, Persian, ten Indic scripts, Thai, Lao, Tibetan, Burmese, Khmer.
const ZEROS = [
  0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0, 0xf20,
  0x1040, 0x17e0,
];
const DIGITS = new Map(
  ZEROS.flatMap((zero) =>
    Array.from('0123456789', (digit, value) => [String.fromCharCode(zero + value), digit]),
  ),
);

const REWRITTEN = new RegExp(`[${OPTIONAL.join('')}${[...DIGITS.keys()].join('')}]`, 'g');

const HAS_DOTLESS_I = /^(?:tr|tur|az|aze)(?:[-_]|$)/i;

/** NFKC in lower case, with ASCII digits and without the marks that writers may leave out. */
export function normalize(text: string, language: string): string {
  const composed = text.normalize('NFKC');
  const cased = HAS_DOTLESS_I.test(language) ? composed.replaceAll('I', 'ı') : composed;
  return cased.toLowerCase().replace(REWRITTEN, (character) => DIGITS.get(character) ?? '');
}
